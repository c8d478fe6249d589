import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vetra.checks.terms import Term, terms_for
from vetra.errors import VetraError
from vetra.formats.glossary import read_glossary

ACCOUNT, FORBIDDEN = Term("account", "Konto"), Term("account", "Account", forbidden=True)


def terms(text, name="terms.csv", lang="de", **languages):
    return terms_for(read_glossary(name, text.encode(), **languages).terms, "en", lang)


@pytest.mark.parametrize(
    "text",
    [
        "en,de,forbidden\naccount,Konto,Account\n",
        "ID;English;German;Do not use;Notes\n1;account;Konto;Account;see above\n",
        "Our terms,,\n\nEnglish term,German term,Forbidden (German)\n account ,Konto,Account\n",
        "en-US,de_DE,Status\naccount,Konto,preferred\naccount,Account,Deprecated\n",
        "Source (English)\tTarget (German)\tForbidden\naccount\tKonto\tno\naccount\tAccount\tyes\n",
        "German,Forbidden,English\nKonto,Account,account\n",
    ],
)
def test_tables_as_people_make_them(text):
    assert terms(text) == [ACCOUNT, FORBIDDEN]


@pytest.mark.parametrize(
    "text", ["Source,Target\naccount,Konto\n", "Term,Translation\naccount,Konto\n", "account,Konto\n"]
)
def test_a_table_without_languages_needs_to_be_told(text):
    assert terms(text, source_lang="en", likely_lang="de") == terms(text, "terms.en-de.csv") == [ACCOUNT]
    with pytest.raises(VetraError, match="language"):
        terms(text)


def test_first_terms_that_look_like_languages_are_no_headings():
    assert terms("account,Konto\nEnglish,Englisch\nit,es\n", source_lang="en", likely_lang="de")[0] == ACCOUNT


def test_synonyms_variants_and_rows_left_out():
    text = "en,pt,pt-BR\nbus,autocarro | camioneta,ônibus\nday,dia,\nnight,,\n"
    assert terms(text, lang="pt-BR") == [Term("bus", "ônibus"), Term("day", "dia")]
    assert terms(text, lang="pt-PT")[:2] == [Term("bus", "autocarro"), Term("bus", "camioneta")]
    assert [row.place for row in read_glossary("terms.csv", text.encode()).skipped] == ["row 4"]


@pytest.mark.parametrize(
    "text",
    [
        "Forbidden,German,English\nAccount,Konto,account\n",
        "German,English,Forbidden\nKonto,account,Account\n",
        "German,English,Status\nKonto,account,\nAccount,account,forbidden\n",
    ],
)
def test_what_is_forbidden_is_never_the_projects_source_term(text):
    assert set(terms(text, source_lang="en")) == {ACCOUNT, FORBIDDEN}


def test_a_column_headed_id_is_indonesian_only_if_it_holds_words():
    assert terms("ID,EN,DE\nakun,account,Konto\n", lang="id") == [Term("account", "akun")]
    assert terms("id,en,de\nT-1,account,Konto\n", lang="id") == []


def test_a_list_of_forbidden_words():
    assert terms("Forbidden (German)\nHandy\n") == [Term("", "Handy", forbidden=True)]


def test_tbx_statuses():
    text = """<martif><text><body><termEntry>
        <langSet xml:lang="en"><tig><term>account</term></tig></langSet>
        <langSet xml:lang="de"><tig><term>Konto</term></tig><ntig><termGrp><term>Account</term>
        <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termGrp></ntig></langSet>
        </termEntry></body></text></martif>"""
    assert terms(text, "terms.tbx") == [ACCOUNT, FORBIDDEN]


@pytest.mark.parametrize(
    ("name", "lang", "source"),
    [
        ("ibm-en-fr", "fr", "navigation trail"),
        ("v3-five-languages", "de", "Water"),
        ("interpretbank-four-languages", "fr", "EnTerm1"),
    ],
)
def test_public_termbases(shared_data, name, lang, source):
    glossary = read_glossary(f"{name}.tbx", (shared_data / f"formats/tbx/{name}.tbx").read_bytes())
    assert terms_for(glossary.terms, "en", lang)[0].source == source


@pytest.mark.parametrize(
    ("name", "text"), [("a.tbx", "<martif/>"), ("a.tbx", "<martif"), ("a.csv", ""), ("a.csv", "en,de\n")]
)
def test_a_file_without_terms_is_refused(name, text):
    with pytest.raises(VetraError, match=name):
        terms(text, name)


WORDS = st.text('abcäßя字,"', min_size=1, max_size=12)


@given(st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=8))
def test_any_terms_come_back(pairs):
    table = io.StringIO()
    csv.writer(table).writerows([("English", "German"), *pairs])
    assert terms("\ufeff" + table.getvalue()) == [Term(*pair) for pair in pairs]
