"""Every HTML page, beside its templates."""
