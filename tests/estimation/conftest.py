import pytest

from tests.estimation import tiny_model
from vetra.estimation.encoders import fast_encoder, find_model


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    return find_model(str(tiny_model.build(tmp_path_factory.mktemp("tiny"))))


@pytest.fixture(scope="session")
def embed(model):
    encoder, known = fast_encoder(model), {}

    def embed(texts):
        known.update(encoder.embed([text for text in texts if text not in known]))
        return [known[text] for text in texts]

    return embed
