format: 1
name: covid19
description: Daily COVID-19 figures for the United States; 341 of its 420 rows are complete
licence: CC BY 4.0
credit: The COVID Tracking Project at The Atlantic
files:
  national-history.csv:
    sha256: 816e851e02dbf6f6590a9a67e97dd540fcee2ca7bb1313066bcbe762192090df
    sources:
    - url: https://raw.githubusercontent.com/COVID19Tracking/website/c13103bdca5f3e667a1504db8b066f2542d86072/data/download/national-history.csv
