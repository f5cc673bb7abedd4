//! Packs with control characters, and packs that exceed size limits.

use crate::support::assertions::assert_contains_all;
use crate::support::diagnostics::list_check_errors;
use crate::support::sandbox::Sandbox;

#[test]
fn control_characters_in_pack_are_not_printed() {
    let sandbox = Sandbox::new();
    for (control_character, escape_sequence) in
        [('\u{1b}', "\\u001b"), ('\u{9b}', "\\u009b"), ('\u{202e}', "\\u202e"), ('\r', "\\r")]
    {
        for template in [
            "[[enemy]]\nid = 'a'\nlike = 'slime'\nname = \"x@\"",
            "[[enemy]]\nid = \"a@\"",
            "[[enemy]]\nid = 'a'\nlike = \"@\"",
            "[[enemy]]\nid = 'a'\nlike = 'slime'\n\"@\" = 1",
            "[[enemy]]\nid = 'a'\nlike = 'slime'\nmax_hp = 0 # @ x",
            "[[sprite]]\nid = 'a'\npng = \"@\"",
            "[[sound]]\nid = 'a'\nstep = 10\nmelody = \"x@x\"",
            "[text]\n\"@\" = 'a'",
            "rules = \"@\"",
            "language = \"a@\"",
        ] {
            for pack in [template.replace('@', &control_character.to_string()), template.replace('@', escape_sequence)]
            {
                sandbox.write_file("a.toml", &pack);
                let combined_output = sandbox.run_command("check a.toml").expect_failure(1)
                    + &sandbox.run_command("check a.toml --json").stdout;
                assert!(!combined_output.contains(control_character), "{pack:?}: {combined_output:?}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn control_characters_in_file_name_are_not_printed() {
    let sandbox = Sandbox::new();
    for pack in ["[text]\nyes = 'Aye'", "[[fight]]\nenemy = 'slime'", "broken"] {
        sandbox.write_file("a\u{1b}[2J.toml", pack);
        let output = sandbox.run_command("check a\u{1b}[2J.toml");
        let combined_output = output.stdout + &output.stderr;
        assert!(combined_output.contains("[2J.toml") && !combined_output.contains('\u{1b}'), "{combined_output:?}");
    }
}

#[test]
fn exceeded_limits_give_short_errors() {
    let concat_lines =
        |line_count: usize, format_line: &dyn Fn(usize) -> String| (0..line_count).map(format_line).collect::<String>();
    let format_sprite = |pixel_rows: String| {
        format!("[[sprite]]\nid = 's'\npalette = {{ x = '#000000' }}\npixels = '''\n{pixel_rows}'''\n")
    };
    let max_size_sprite = format_sprite(concat_lines(512, &|_| "x".repeat(512) + "\n"));
    for (pack, expected_error) in [
        ("#".repeat((16 << 20) + 1), "larger than 16 MiB"),
        (format!("a = {}{}", "[".repeat(100_000), "]".repeat(100_000)), "recurs"),
        (format!("{}a = 1", "a.".repeat(100_000)), "recurs"),
        (format!("enemy = [{}]", "{},".repeat(50_001)), "the maximum for one kind is 50000"),
        (
            format!("[[enemy]]\nid = 'a'\n[enemy.a.b]\n{}", concat_lines(201, &|index| format!("k{index} = 1\n"))),
            "too many keys",
        ),
        (format_sprite("x".repeat(513)), "each side must be 1 to 512"),
        (
            max_size_sprite + &concat_lines(600, &|index| format!("[[sprite]]\nid = {index}\nlike = 's'\n")),
            "`like` has copied too much",
        ),
        (format!("[[fight]]\nenemy = '{}'", "x".repeat(100_000)), "there is no enemy called `xxx"),
    ] {
        let errors = list_check_errors(&[("a.toml", &pack)]).concat();
        assert_contains_all(&errors, &[expected_error]);
        assert!(errors.len() < 2000, "{expected_error}: {}", errors.len());
    }

    let sandbox = Sandbox::new();
    sandbox.create_directory(&"d/".repeat(18));
    assert_contains_all(&sandbox.run_command("check d").expect_failure(1), &["16 directories deep"]);
}

#[test]
fn suggestion_finds_nearest_among_thousands_of_ids() {
    let enemy_entries = (0..3000).map(|index| format!("[[enemy]]\nid = 'rat-{index}-of-old'\nlike = 'slime'\n"));
    let pack = enemy_entries.collect::<String>() + "[[fight]]\nenemy = 'rat-2718-fo-old'";
    assert_contains_all(&list_check_errors(&[("a.toml", &pack)]).concat(), &["did you mean `rat-2718-of-old`?"]);
}
