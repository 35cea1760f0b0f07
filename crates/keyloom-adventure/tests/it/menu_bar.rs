use keyloom_adventure::Direction::*;

use crate::*;

/// File has controllers 1 to 3, Action has 4 and 1 again, and Empty has none.
fn menus() -> Controllers {
    let mut controllers = Controllers::new(Limits::V2_411);
    let bar = controllers.menu_bar_mut();
    for (title, items) in [("File", &[1, 2, 3][..]), ("Action", &[4, 1]), ("Empty", &[])] {
        bar.add_menu(title).unwrap();
        items.iter().for_each(|&item| bar.add_item(format!("Item {item}"), item).unwrap());
    }
    bar.submit();
    controllers
}

fn open(controllers: &mut Controllers) {
    controllers.menu_bar_mut().open_next_cycle();
    controllers.start_cycle();
}

/// What the events fire, and which menu they leave open.
fn play(controllers: &mut Controllers, events: &[Event]) -> (Vec<u8>, Option<usize>) {
    for event in events {
        assert!(controllers.handle(event), "{event:?} was not claimed");
    }
    controllers.start_cycle();
    (controllers.fired().to_vec(), controllers.menu_bar().open_menu())
}

fn from_open(events: &[Event]) -> (Vec<u8>, Option<usize>) {
    let mut controllers = menus();
    open(&mut controllers);
    play(&mut controllers, events)
}

#[test]
fn menu_input_opens_it_at_the_next_cycle_where_it_was_left() {
    let mut controllers = menus();
    controllers.menu_bar_mut().open_next_cycle();
    assert_eq!(controllers.menu_bar().open_menu(), None);
    assert_eq!(play(&mut controllers, &[]), (vec![], Some(0)));
    play(&mut controllers, &[press(Right), press(Down), key(Key::ESC)]);
    open(&mut controllers);
    assert_eq!(play(&mut controllers, &[key(Key::ENTER)]), (vec![1], None));
}

#[test]
fn the_keyboard_chooses_and_cancels() {
    let enter = key(Key::ENTER);
    assert_eq!(from_open(&[press(Down), repeat(Down), enter]), (vec![3], None));
    assert_eq!(from_open(&[press(Up), enter]), (vec![3], None));
    assert_eq!(from_open(&[press(Left), press(Down), enter]), (vec![], Some(2)));
    assert_eq!(from_open(&[press(Left), press(Right), press(Right), enter]), (vec![4], None));
    assert_eq!(from_open(&[press(DownLeft)]), (vec![], Some(2)));
    assert_eq!(from_open(&[press(Right), press(UpLeft), press(DownRight), enter]), (vec![3], None));
    assert_eq!(from_open(&[press(Down), press(UpRight), enter]), (vec![1], None));
    assert_eq!(from_open(&[press(Down), key(Key::ESC)]), (vec![], None));
}

#[test]
fn a_pad_chooses_and_cancels() {
    assert_eq!(from_open(&[tilt(Down), tilt(DownLeft), key(Key::JOYSTICK_1)]), (vec![2], None));
    assert_eq!(from_open(&[tilt(Right), key(Key::JOYSTICK_2)]), (vec![], None));
}

#[test]
fn the_mouse_opens_chooses_and_cancels() {
    let mut controllers = menus();
    let left = [click(Click::Left)];
    let mut over = |x, spot, events: &[Event]| {
        controllers.menu_bar_mut().point_at(at(x, 0), Some(spot));
        play(&mut controllers, events)
    };
    assert_eq!(over(1, MenuSpot::Title(1), &[]), (vec![], None));
    assert_eq!(over(1, MenuSpot::Title(1), &left), (vec![], Some(1)));
    assert_eq!(over(2, MenuSpot::Title(0), &[]), (vec![], Some(0)));
    assert_eq!(over(3, MenuSpot::Item(2), &left), (vec![3], None));
    over(4, MenuSpot::Title(0), &[left[0], press(Right)]);
    assert_eq!(over(4, MenuSpot::Item(1), &[key(Key::ENTER)]), (vec![4], None), "a mouse at rest");
    over(5, MenuSpot::Title(0), &left);
    assert_eq!(over(6, MenuSpot::Item(7), &left), (vec![], None));
    assert!(!controllers.handle(&left[0]));
}

#[test]
fn an_open_menu_keeps_keys_from_the_game_but_not_letting_go() {
    let mut controllers = menus();
    controllers.set_key(9, 0, 7).unwrap();
    open(&mut controllers);
    assert_eq!(play(&mut controllers, &[key(Key::TAB)]), (vec![], Some(0)));
    assert!(!controllers.handle(&Event::Release(Left)));
    assert!(!controllers.handle(&tilt(Stop)));
}

#[test]
fn disabling_acts_on_every_item_with_the_controller_and_its_key_still_fires() {
    let mut controllers = menus();
    controllers.set_key(9, 0, 1).unwrap();
    controllers.menu_bar_mut().set_enabled(1, false);
    let items = controllers.menu_bar().menus().iter().flat_map(|menu| &menu.items);
    assert_eq!(
        items.map(|item| item.enabled).collect::<Vec<_>>(),
        [false, true, true, true, false]
    );
    assert_eq!(play(&mut controllers, &[key(Key::TAB)]), (vec![1], None));
    open(&mut controllers);
    assert_eq!(play(&mut controllers, &[key(Key::ENTER)]), (vec![], Some(0)));
    controllers.menu_bar_mut().set_enabled(1, true);
    assert_eq!(play(&mut controllers, &[key(Key::ENTER)]), (vec![1], None));
}

#[test]
fn submit_freezes_the_menus_and_lets_them_open() {
    let mut controllers = Controllers::new(Limits { keys: 0, controllers: 30 });
    let bar = controllers.menu_bar_mut();
    assert_eq!(bar.add_item("Save", 1), Err(Error::NoMenu));
    bar.add_menu("File").unwrap();
    assert_eq!(bar.add_item("Save", 1), Ok(()), "an item uses no key slot");
    assert_eq!(
        bar.add_item("Quit", 30),
        Err(Error::NoSuchController { controller: 30, limit: 30 })
    );
    open(&mut controllers);
    assert_eq!(controllers.menu_bar().open_menu(), None);
    let bar = controllers.menu_bar_mut();
    bar.submit();
    assert_eq!(bar.add_menu("Late"), Err(Error::MenuSubmitted));
    assert_eq!(bar.add_item("Late", 2), Err(Error::MenuSubmitted));

    let mut none = Controllers::default();
    none.menu_bar_mut().submit();
    open(&mut none);
    assert!(!none.handle(&press(Left)), "a bar without menus stays shut");
}
