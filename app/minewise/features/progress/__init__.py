"""Progress: statistics, trends, records and what to practise."""
