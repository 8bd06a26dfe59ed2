extends: wood1
description: Short and sharp
rules:
  orders: [MOVE, SURFACE, TORPEDO, SONAR, MSG]
  life: 3
  torpedo:
    range: 5
time:
  turn_ms: 20
