//! A formula and its marks go in. Out come the LaTeX that is drawn, its MathML, and a sketch of it
//! for the words around it.

mod marks;
pub(crate) mod mathml;
mod sketch;
