//! Every link in the manual leads somewhere, and every page can be reached from the README.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use pokets_tests::sources;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use xtask::shell;

/// What a page links to within the project, and the anchors that GitHub gives its headings.
fn links_and_anchors(page: &Path) -> Result<(Vec<String>, Vec<String>)> {
    let (mut links, mut anchors, mut text) = (Vec::new(), Vec::new(), String::new());
    for event in Parser::new_ext(&fs::read_to_string(page)?, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                links.extend((!dest_url.contains(':')).then(|| dest_url.to_string()));
            }
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::Heading(_)) => {
                text.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(text.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    Ok((links, anchors))
}

/// The links of `page` that lead nowhere. The files that the others lead to are added to `reached`.
fn dead_links(page: &Path, reached: &mut BTreeSet<PathBuf>) -> Result<Vec<String>> {
    let mut dead = Vec::new();
    for link in links_and_anchors(page)?.0 {
        let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let target = match file {
            "" => page.canonicalize(),
            _ => page.with_file_name(file).canonicalize(),
        };
        match target {
            Ok(target)
                if anchor.is_empty() || links_and_anchors(&target)?.1.contains(&anchor.into()) =>
            {
                reached.extend((!file.is_empty()).then_some(target));
            }
            _ => dead.push(format!("{}: {link}", page.display())),
        }
    }
    Ok(dead)
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked_to() -> Result<()> {
    let root = shell::root().canonicalize()?;
    let mut pages = sources(&root)?;
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut dead, mut reached) = (Vec::new(), BTreeSet::new());
    for page in &pages {
        dead.extend(dead_links(page, &mut reached)?);
    }
    assert!(dead.is_empty(), "dead links: {dead:#?}");

    pages.retain(|page| page.starts_with(root.join("docs")) && !reached.contains(page));
    assert!(pages.is_empty(), "nothing links to {pages:#?}");
    assert!(reached.contains(&root.join("docs/architecture.md")));
    Ok(())
}

#[test]
fn a_missing_file_and_a_missing_heading_are_dead() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let page = folder.path().join("a.md");
    let text = "# The `run` command\n[1](#the-run-command) [2](a.md#run) [3](b.md) `[4](c.md)`";
    fs::write(&page, text)?;
    let dead = dead_links(&page, &mut BTreeSet::new())?;
    let expected = ["a.md#run", "b.md"].map(|link| format!("{}: {link}", page.display()));
    assert_eq!(dead, expected);
    Ok(())
}
