"""The one table reader: rows from delimited text, workbooks, JSON and Parquet."""
