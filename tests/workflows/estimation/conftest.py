from tests.estimation.conftest import model

__all__ = ["model"]
