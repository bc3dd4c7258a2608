use crate::games::twenty48::Imported;

const LABELS: &str = "[[2,0,0,0],[0,4,0,0],[0,0,0,0],[0,0,0,128]]";

fn parse(labels: &str, rest: &str) -> Result<Imported, String> {
    Imported::parse(&format!(r#"{{"labels": {labels}{rest}}}"#)).map_err(|it| format!("{it:#}"))
}

#[test]
fn numbers_and_names_may_be_written_in_any_way() {
    let plain = parse(LABELS, r#", "m_highScore": 1000000, "m_score": 760"#).unwrap();
    assert_eq!(plain.score, 760);
    let labels = r#"[["2","","0",0],[0,4.0,0,0],[0,0,0,0],[0,0,0," 128 "]]"#;
    let rest = r#", "M_HIGHSCORE": 1e+06, "m_score": "760", "theme": 1"#;
    assert_eq!(parse(labels, rest), Ok(plain));
}

#[test]
fn a_missing_score_is_zero() {
    let zeros = parse(LABELS, r#", "m_highScore": 0, "m_score": 0"#).unwrap();
    assert_eq!(parse(LABELS, r#", "m_score": null"#), Ok(zeros));
}

#[test]
fn a_refusal_names_the_place() {
    for (labels, rest, cause) in [
        (&*LABELS.replace("128", "100"), "", "row 4, column 4 is 100"),
        (&LABELS.replace('4', "4.5"), "", "row 2, column 2 is 4.5"),
        (
            &LABELS.replace('4', "\"x\""),
            "",
            "row 2, column 2 is \"x\"",
        ),
        (&LABELS.replace('4', "1e30"), "", "row 2, column 2"),
        (&LABELS.replace(",4", ""), "", "row 2 is [0,0,0]"),
        ("[[2,0,0],[0,0,0],[0,0,0]]", "", "3 rows: only a 4×4"),
        ("7", "", "labels: it must be a list"),
        (LABELS, r#", "m_score": -1"#, "m_score is -1"),
        (
            LABELS,
            r#", "m_highScore": "2,400""#,
            "m_highScore is \"2,400\"",
        ),
        (LABELS, ",\n", "not valid JSON: trailing comma at line 2"),
        (&"[".repeat(9999), "", "not valid JSON"),
    ] {
        let refusal = parse(labels, rest).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
