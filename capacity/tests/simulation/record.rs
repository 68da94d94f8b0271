//! The record, in memory.

use std::any::Any;

use capacity::admission::seat::{Key, Seat, State};
use capacity::record::rows::Label;
use capacity::record::{Record, Row, Table};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Tables {
    seats: Vec<Seat>,
    held: Vec<bool>,
    rows: FxHashMap<(Table, Key), Box<dyn Any>>,
    /// The place of the process whose turn it is, if it has one.
    pub place: Option<usize>,
}

impl Tables {
    /// As the kernel does when a process ends.
    pub fn unlock(&mut self, place: Option<usize>) {
        if let Some(place) = place {
            self.held[place] = false;
        }
    }
}

impl Record for Tables {
    fn seats(&mut self) -> &[Seat] {
        let last = self
            .seats
            .iter()
            .rposition(|seat| seat.state != State::Vacant);
        &self.seats[..last.map_or(0, |last| last + 1)]
    }

    fn put_seat(&mut self, place: usize, seat: &Seat) {
        self.seats[place] = *seat;
    }

    fn own_place(&mut self) -> usize {
        *self.place.get_or_insert_with(|| {
            let is_free =
                |&place: &usize| !self.held[place] && self.seats[place].state == State::Vacant;
            let place = (0..self.seats.len())
                .find(is_free)
                .unwrap_or(self.seats.len());
            self.seats
                .resize(self.seats.len().max(place + 1), Seat::default());
            self.held.resize(self.seats.len(), false);
            self.held[place] = true;
            place
        })
    }

    fn is_held(&mut self, place: usize) -> bool {
        self.held[place]
    }

    fn label(&mut self, _: usize) -> Option<Label> {
        None
    }

    fn put_label(&mut self, _: usize, _: &Label) {}

    fn get<R: Row>(&mut self, key: Key) -> Option<R> {
        self.rows.get(&(R::TABLE, key))?.downcast_ref().copied()
    }

    fn put<R: Row>(&mut self, row: &R) {
        self.rows
            .insert((R::TABLE, row.entry().key), Box::new(*row));
    }
}
