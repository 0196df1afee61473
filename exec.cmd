@rem The npm scripts begin with `exec`, so that no shell stands between npm's signals and Node.
@rem Windows has no such command, and finds this file instead.
@%*
