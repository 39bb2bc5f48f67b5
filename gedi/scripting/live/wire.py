"""Messages between the editor and its host process."""

import pickle

PRINTED, PROGRESS, PART, DONE, FAILED = "printed", "progress", "part", "done", "failed"
HEAD = 8  # bytes, that give the length


def packed(*message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEAD) + body
