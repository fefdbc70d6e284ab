"""The dialogs in which a host plans: settings, the programme and patterns."""
