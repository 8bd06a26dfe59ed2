# Builds a release's archives and packages. docs/install.md says how to run it.
version: 2
project_name: periscope
dist: .release/dist

env:
  - CGO_ENABLED=0
  - GOFLAGS=-trimpath

before:
  hooks:
    - .ci/release-files .release/files

builds:
  - main: ./referee
    binary: referee
    # .ci/check-release replaces this one line.
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    flags: [-buildvcs=true]
    ldflags:
      - -s -w
      - -X {{ .ModulePath }}/referee/internal/version.releaseVersion=v{{ .Version }}
      # goreleaser knows no commit in a repository with no remote, and Go knows none in a linked worktree.
      - -X {{ .ModulePath }}/referee/internal/version.releaseCommit={{ replace .FullCommit "none" "" }}

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot"

archives:
  - name_template: '{{ .ProjectName }}_{{ .Version }}_{{ replace .Os "darwin" "macos" }}_{{ .Arch }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    # Beside the manual is whatever it links to.
    files:
      - README.md
      - LICENSE
      - docs
      - schemas/*.json
      - schemas/*.d.ts
      - replays/examples/*
      - player-kit/examples/**/*
      - player-kit/sdk/*
      - src: .release/files/completions/*
        dst: completions
      - src: .release/files/THIRD-PARTY-LICENSES
        strip_parent: true

nfpms:
  - package_name: periscope-referee
    file_name_template: "{{ .PackageName }}_{{ .Version }}_{{ .Arch }}"
    formats: [deb]
    section: games
    maintainer: The Periscope contributors
    license: MIT
    description: |-
      Referee for submarine bot games
      Plays Ocean of Code, SubSim and Sonar between bots, compares bots in
      series, shows replays, and runs ladders.
    recommends: [bubblewrap]
    contents:
      - src: .release/files/completions/referee.bash
        dst: /usr/share/bash-completion/completions/referee
      - src: .release/files/completions/referee.zsh
        dst: /usr/share/zsh/vendor-completions/_referee
      - src: .release/files/completions/referee.fish
        dst: /usr/share/fish/vendor_completions.d/referee.fish
      - src: LICENSE
        dst: /usr/share/doc/periscope-referee/copyright
      - src: .release/files/THIRD-PARTY-LICENSES
        dst: /usr/share/doc/periscope-referee/THIRD-PARTY-LICENSES
      - src: README.md
        dst: /usr/share/doc/periscope-referee/README.md
      - src: docs
        dst: /usr/share/doc/periscope-referee/docs

checksum:
  name_template: checksums.txt

release:
  prerelease: auto
