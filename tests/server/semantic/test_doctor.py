from sqlalchemy import update

from postil.core.db import db, writing
from postil.models.semantic import PaperVector
from postil.records.record import PaperRecord
from postil.search.semantic.diagnosis import diagnose_semantic
from tests.support.papers import catalogue
from tests.support.semantic import SNOW
from tests.support.server import Server


def test_the_doctor_says_how_far_the_model_has_read(shelf):
    assert diagnose_semantic()[1] == ("ok", "The model has read all 6 papers.")
    catalogue(PaperRecord(**SNOW))
    assert "has 1 still to read" in diagnose_semantic()[1][1]
    with writing():
        db.session.execute(update(PaperVector).values(fingerprint="another"))
    assert "6 papers were read by another model" in diagnose_semantic()[1][1]


def test_the_doctor_downloads_nothing(app, configure):
    app.extensions.pop("postil.semantic", None)
    configure(POSTIL_MEANING_MODEL="lab/never-fetched")

    ((level, text),) = diagnose_semantic()

    assert level == "warning"
    assert "lab/never-fetched has not been downloaded" in text


def test_the_doctor_fails_on_a_missing_folder_unless_the_feature_is_off(tmp_path):
    server = Server(tmp_path, POSTIL_MEANING_MODEL=str(tmp_path / "gone"))
    server.run("user", "add", "Ada")
    assert "Semantic search is off" in server.run("doctor").stdout
    server.variables["POSTIL_MEANING"] = "on"

    done = server.run("doctor", check=False)

    assert done.returncode == 1
    assert "does not exist" in " ".join(done.stdout.split())
