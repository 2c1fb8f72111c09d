//! Tests of whole moves at a level.
