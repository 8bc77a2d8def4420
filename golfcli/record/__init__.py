"""Everything that is stored: logs, their audit, rules files and saved games."""
