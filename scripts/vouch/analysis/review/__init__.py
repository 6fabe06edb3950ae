"""What a change does to a project: which nodes it reaches, and which checks it weakens."""
