"""From records to numbers: intervals, the summary and the verdicts on claims."""
