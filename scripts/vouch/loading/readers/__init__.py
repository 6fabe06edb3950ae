"""Reading a user's folder of files into rows of text. `raw_zone` is the way in.

`settings` and `matching` decide which file feeds which table. A reader for each format turns a
file into batches of records, `conventions` settles how that file spells numbers and dates, and
`writer` stores the respelled rows. Whether a value is acceptable is for dbt to judge.
"""
