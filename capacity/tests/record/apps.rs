use std::fs;
use std::os::unix::fs::symlink;

use capacity::record::app::key;

/// Whether the two folders are one app, with these links beside them.
fn are_one_app(folders: [&str; 2], links: &[(&str, &str)]) -> bool {
    let root = tempfile::tempdir().unwrap();
    let path = |name| root.path().join(name);
    for (link, target) in links {
        fs::create_dir_all(path(*target)).unwrap();
        symlink(path(*target), path(*link)).unwrap();
    }
    let keys = folders.map(|folder| {
        fs::create_dir_all(path(folder)).unwrap();
        key(&path(folder))
    });
    keys[0] == keys[1]
}

#[test]
fn releases_of_an_app_share_a_key() {
    assert!(are_one_app(["a/releases/1", "a/releases/2"], &[]));
    let beside = [("a/current", "a/builds/2")];
    assert!(are_one_app(["a/builds/1", "a/builds/2"], &beside));
    assert!(are_one_app(["a/builds/1", "a/current"], &beside));
    assert!(are_one_app(["a/1", "a/2"], &[("a/current", "a/2")]));
}

#[test]
fn an_app_has_one_key_by_any_path() {
    assert!(are_one_app(["app", "link"], &[("link", "app")]));
    assert!(are_one_app(["app", "app/../app/"], &[]));
}

#[test]
fn other_apps_have_their_own() {
    assert!(!are_one_app(["www/a", "www/b"], &[]));
    assert!(!are_one_app(["a/releases/1", "b/releases/1"], &[]));
    assert!(!are_one_app(["www/a", "www/b"], &[("current", "other")]));
    assert!(!are_one_app(["www/current", "www/b"], &[]));
}

#[test]
fn a_folder_that_has_gone_keeps_its_key() {
    let gone = |path: &str| key(path.as_ref());
    assert_eq!(gone("/gone/releases/1"), gone("/gone/releases/2"));
    assert_ne!(gone("/gone/a"), gone("/gone/b"));
}
