window.BENCHMARK_DATA = {
  "lastUpdate": 1772456400000,
  "repoUrl": "https://example.invalid/heron",
  "entries": {
    "Benchmark": [
      {
        "commit": {"id": "1111111111111111111111111111111111aaaaaa", "message": "Parse in one pass"},
        "date": 1772370000000,
        "tool": "cargo",
        "benches": [{"name": "parse", "value": 1200, "range": "± 30", "unit": "ns/iter"}]
      },
      {
        "commit": {"id": "2222222222222222222222222222222222bbbbbb", "message": "Read /home/jo/notes.txt"},
        "date": 1772456400000,
        "tool": "cargo",
        "benches": [{"name": "parse", "value": 1.5, "range": "± 0.1", "unit": "us/iter"}]
      }
    ]
  }
}
