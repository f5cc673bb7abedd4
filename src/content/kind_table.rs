//! How each kind is loaded, validated and described, generated from the list of kinds.

use serde_json::Value;

use super::data::Content;
use super::kinds::with_entry_kinds;
use super::model::{art, dq1, party, sound, world};
use super::validation::{self, ValidationContext};
use crate::document::get_kind_name;
use crate::document::schema::generate_schema;
use crate::pack::Loader;

/// How the entries of a kind are written in a pack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `[[key]]` tables, each with an `id`.
    List,
    /// One value, which a later pack replaces as a whole.
    Singleton,
    /// One entry for each file that has fights, written at the top level of the file.
    Set,
    /// Not written: the entries of other kinds in one namespace. The type implements `UnionKind`.
    Union,
}

pub(super) struct Kind {
    pub tag: &'static str,
    pub form: Form,
    /// Deserializes the kind into its field of `Content`.
    pub load_field: fn(&mut Loader, &mut Content),
    /// Checks the constraints that involve more than one value.
    pub validate_entries: fn(&mut ValidationContext),
    /// The schema of one entry, or of a singleton's value.
    generate_schema: fn() -> Value,
    /// Replaces the description in the schema.
    description: Option<&'static str>,
}

impl Kind {
    const fn new(tag: &'static str, form: Form, load_field: fn(&mut Loader, &mut Content)) -> Self {
        Self { tag, form, load_field, validate_entries: |_| {}, generate_schema: Value::default, description: None }
    }

    const fn with_validator(self, validate_entries: fn(&mut ValidationContext)) -> Self {
        Self { validate_entries, ..self }
    }

    const fn with_schema(self, generate_schema: fn() -> Value) -> Self {
        Self { generate_schema, ..self }
    }

    const fn with_description(self, description: &'static str) -> Self {
        Self { description: Some(description), ..self }
    }

    /// The top-level key of a list or a singleton.
    pub fn get_key(&self) -> &'static str {
        get_kind_name(self.tag)
    }

    pub fn build_schema(&self) -> Value {
        let mut schema = (self.generate_schema)();
        if let Some(description) = self.description {
            schema["description"] = description.into();
        }
        schema
    }
}

macro_rules! describe_kind {
    (Union, $type:ty, $tag:expr, $($field:ident).+) => {
        Kind::new($tag, Form::Union, |loader, content| content.$($field).+ = loader.load_union())
    };
    (Singleton, $type:ty, $tag:expr, $($field:ident).+) => {
        Kind::new($tag, Form::Singleton, |loader, content| content.$($field).+ = loader.load_singleton($tag))
            .with_schema(generate_schema::<$type>)
    };
    ($form:ident, $type:ty, $tag:expr, $($field:ident).+) => {
        Kind::new($tag, Form::$form, |loader, content| content.$($field).+ = loader.load_table())
            .with_schema(generate_schema::<$type>)
    };
}

macro_rules! define_kind_table {
    (
        groups {$(
            $(#[$_doc:meta])* $group:ident: $_group_type:ident {
                $($field:ident: $form:ident<$type:ty> = $tag:expr $(, $method:ident($argument:expr))*;)*
            }
        )*}
        $(
            $root_field:ident: $root_form:ident<$root_type:ty> = $root_tag:expr
                $(, $root_method:ident($root_argument:expr))*;
        )*
    ) => {
        pub(super) static KINDS: &[Kind] = &[
            $($(describe_kind!($form, $type, $tag, $group.$field)$(.$method($argument))*,)*)*
            $(describe_kind!($root_form, $root_type, $root_tag, $root_field)$(.$root_method($root_argument))*,)*
        ];
    };
}

with_entry_kinds!(define_kind_table);

/// The kinds of the given `form`, in list order.
pub(super) fn iter_kinds(form: Form) -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().filter(move |kind| kind.form == form)
}
