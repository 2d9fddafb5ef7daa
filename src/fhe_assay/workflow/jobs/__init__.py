"""What the rules run. A job's words are: WORKDIR STAGE RUN [NAME...]."""
