use crate::*;

type Log = Vec<&'static str>;

/// A handler that notes that it was asked, and claims one number.
fn claims(name: &'static str, wanted: i32) -> impl Handler<Log, i32> {
    move |log: &mut Log, event: &i32| {
        log.push(name);
        *event == wanted
    }
}

fn asked(handler: &mut impl Handler<Log, i32>, event: i32) -> (Log, bool) {
    let mut log = Log::new();
    let claimed = handler.handle(&mut log, &event);
    (log, claimed)
}

#[test]
fn an_event_goes_to_each_handler_until_one_claims_it() {
    let mut chain = Chain::new();
    let second = chain.push(claims("second", 2));
    chain.push(claims("third", 3));
    chain.push_front(claims("first", 1));
    assert_eq!(asked(&mut chain, 2), (vec!["first", "second"], true));
    assert_eq!(asked(&mut chain, 9), (vec!["first", "second", "third"], false));
    assert_eq!(chain.offer(&mut Log::new(), &2), Some(second));

    assert!(chain.remove(second));
    assert!(!chain.remove(second));
    assert_eq!(asked(&mut chain, 2), (vec!["first", "third"], false));
    chain.clear();
    assert_eq!(asked(&mut chain, 1), (vec![], false));
}

#[test]
fn a_handler_first_offers_an_event_to_its_script() {
    let mut hero = claims("hero", 1).with_script(claims("script", 2));
    assert_eq!(asked(&mut hero, 1), (vec!["script", "hero"], true));
    assert_eq!(asked(&mut hero, 2), (vec!["script"], true));
}

#[test]
fn a_kind_is_declined_before_or_after_the_script_sees_it() {
    let odd = |event: &i32| event % 2 == 1;
    let mut blind = claims("hero", 1).with_script(claims("script", 2)).declining(odd);
    assert_eq!(asked(&mut blind, 1), (vec![], false));
    assert_eq!(asked(&mut blind, 4), (vec!["script", "hero"], false));
    let mut told = claims("hero", 1).declining(odd).with_script(claims("script", 2));
    assert_eq!(asked(&mut told, 1), (vec!["script"], false));
}

#[test]
fn handlers_can_borrow_from_the_stack() {
    let mut total = 0;
    let mut chain = Chain::new();
    chain.push(|(): &mut (), event: &i32| {
        total += event;
        true
    });
    chain.offer(&mut (), &3);
    chain.offer(&mut (), &4);
    drop(chain);
    assert_eq!(total, 7);
}
