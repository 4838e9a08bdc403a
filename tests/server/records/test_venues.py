import pytest

from postil.records.venues import venue_of


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Forty-second International Conference on Machine Learning", "ICML"),
        ("Advances in Neural Information Processing Systems 33: Annual Conference", "NeurIPS"),
        ("2020 IEEE/CVF Conference on Computer Vision and Pattern Recognition (CVPR)", "CVPR"),
        ("Computer Vision – ECCV 2020", "ECCV"),
        ("arXiv:2003.07441 [cs]", "arXiv"),
    ],
)
def test_a_well_known_venue_gets_its_short_name(name, short):
    assert venue_of(name) == short


@pytest.mark.parametrize(
    "name",
    [
        "International Conference on Machine Learning and Applications",
        "International Conference on Machine Learning in Health",
        "ICML 2025, Workshop on Moss",
        "Findings of the Association for Computational Linguistics: ACL 2022",
    ],
)
def test_a_venue_that_only_resembles_one_keeps_its_name(name):
    assert venue_of(name) == name
