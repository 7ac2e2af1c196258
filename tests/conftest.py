"""What every test needs."""

import signal

# A shell starts a background job deaf to Ctrl-C, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
