"""Messages between the editor and its host process."""

import pickle

PRINTED, PROGRESS, DONE, FAILED = "printed", "progress", "done", "failed"
HEAD = 8  # bytes, that give the length


def packed(*message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEAD) + body
