"""How the second rule of extract_url tells content from what sites show in its place.

Two linear models read the text (`topics`, `voice`). Decision trees then judge the page by how much
of each topic it has, and where (`measures`, `trees`). All use integers alone, so a verdict is the
same on every machine. They and the lexicon are frozen with the rule. The trainer is in
`benchmarks/verdicts/sets/extract_url/training`.
"""
