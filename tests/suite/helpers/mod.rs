//! What tests of several subjects share. There are no tests here.

pub mod desktop;
pub mod games;
pub mod history;
pub mod reviews;
pub mod samples;
pub mod site;
pub mod source_tree;
pub mod tables;
