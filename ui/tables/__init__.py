"""Tables in and out: the one reader of uploads, pasted text and `--data`, and the CSV writer."""
