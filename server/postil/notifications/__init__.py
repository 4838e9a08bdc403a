"""E-mail to a person, and posts to a team's chat. Each message is a job."""
