//! Lines with one right explanation each.
