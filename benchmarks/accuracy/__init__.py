"""How right the detectors, the learner and the searches are on real pages."""
