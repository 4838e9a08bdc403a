"""What every layer needs: the database, settings, errors, ids, locks and jobs."""
