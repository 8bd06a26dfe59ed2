# How a source file becomes a running bot. docs/player-kit.md explains the placeholders, and how to override this.
c:
  extensions: [.c]
  build: gcc -O2 -g -o {program} {source} -lm
  run: "{program}"
cpp:
  extensions: [.cpp, .cc, .cxx]
  build: g++ -std=gnu++20 -O2 -g -pthread -o {program} {source}
  run: "{program}"
go:
  extensions: [.go]
  build: GOWORK=off go build -trimpath -o {program} {source}
  run: "{program}"
java:
  extensions: [.java]
  build: javac -g -encoding UTF-8 -d . {source}
  run: java -XX:+UseSerialGC -cp {dir} {class}
javascript:
  extensions: [.js]
  check: node --check {source}
  run: node --require {readline} {source}
python:
  extensions: [.py]
  check: python3 -m py_compile {source}
  run: python3 -u {source}
rust:
  extensions: [.rs]
  build: rustc -O --edition 2021 --crate-name bot -o {program} {source}
  run: "{program}"
