# Invented.
- model: heron
  accuracy: 81.5
  usage: {tokens: 1200}
  note: the first run on this machine
- model: wren
  accuracy: 62
  usage: {tokens: 900}
  note: taken from an older log
