//! Each way in which kubectl refuses or misreads YAML, with the message that says how to mend it.
//!
//! A message quotes the user's text only if that is an address, or a key that is a number or a boolean.

/// Why kubectl refuses or misreads a place. It displays as the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the message of each variant describes it")]
pub enum Cause {
    #[error("kubectl ends the line at the character U+{:04X}, and refuses what follows; remove it, or write it as an escape in double quotes", u32::from(*.0))]
    BreakInLine(char),
    #[error("kubectl takes a byte-order mark in the middle of a file for text; remove it")]
    ByteOrderMark,
    #[error("kubectl refuses a tab as indentation, on a blank line or after `-` or `?`; use spaces")]
    Tab,
    #[error("kubectl refuses a tab at the start of a block of text; use spaces, or state the indentation, as in `|2`")]
    TabStartsBlock,
    #[error("kubectl refuses a line that starts with `---` and has more than a comment; start a new line after it")]
    TextAfterSeparator,
    #[error("kubectl does not take a carriage return alone for the end of this line; save the file with LF or CRLF")]
    CarriageReturnAfterSeparator,
    #[error("kubectl refuses a directive such as `%YAML`; remove the line")]
    Directive,
    #[error("kubectl refuses `...` where there is no document to end; remove the line")]
    EndWithoutDocument,
    #[error("kubectl refuses an unquoted `:` at the start of a value between brackets; quote {}", address.as_ref().map_or("the value".into(), |address| format!("`{address}`")))]
    LeadingColon { address: Option<String> },
    #[error("kubectl refuses an unquoted `?` in a value between brackets; quote the value")]
    QuestionMark,
    #[error("kubectl refuses the escape `\\/`; write `/` alone")]
    EscapedSlash,
    #[error("kubectl refuses the escape of a surrogate; write the character itself, or `\\U` and eight digits")]
    EscapedSurrogate,
    #[error("kubectl refuses a key that is not on one line with its colon; join the lines")]
    KeyOnSeveralLines,
    #[error("kubectl refuses a key that is so large an integer; quote it")]
    LargeIntegerKey,
    #[error("kubectl refuses this name of an anchor; use only ASCII letters, digits, `-` and `_`")]
    AnchorName,
    #[error("kubectl refuses a value that does not have the type of its tag; remove the tag")]
    TagMismatch,
    #[error("kubectl refuses a comma or a bracket right after a tag; put a space between them")]
    UnendedTag,
    #[error("kubectl refuses to merge an alias of a list, or a list in a list; list the maps, as in `<<: [*a, *b]`")]
    MergeOfList,
    #[error("kubectl refuses a document that gets over 99% of its values from aliases; write more of them out")]
    ExcessiveAliases,

    #[error("kubectl reads the key `{written}` as \"{read}\"; quote it")]
    RespelledKey { written: String, read: String },
    #[error("kubectl takes this for a number, and rounds it because it does not fit in 64 bits; quote it")]
    RoundedNumber,
    #[error("kubectl takes this `:` for part of the text before it; put a space after it, or quote the text")]
    TrailingColon,
    #[error("kubectl takes this `?` for the mark of a key, and not for text; quote the text")]
    LeadingQuestionMark,
    #[error("kubectl ends the name of this anchor at its `:` or `?`; use only ASCII letters, digits, `-` and `_`")]
    ShortenedAnchor,
    #[error("kubectl takes the character U+{:04X} for a line break; remove it, or write it as an escape in double quotes", u32::from(*.0))]
    Break(char),
    #[error("kubectl lets this `<<` replace a value that is written before it; move `<<` to the top of its map")]
    MergeReplacesValue,
    #[error("kubectl ignores this document; start it with a line `---`, with LF or CRLF before and after")]
    IgnoredDocument,
}

impl Cause {
    /// Whether kubectl refuses the text. Otherwise it reads something that the text does not seem to say.
    pub fn is_refused(&self) -> bool {
        !matches!(
            self,
            Self::RespelledKey { .. }
                | Self::RoundedNumber
                | Self::TrailingColon
                | Self::LeadingQuestionMark
                | Self::ShortenedAnchor
                | Self::Break(_)
                | Self::MergeReplacesValue
                | Self::IgnoredDocument
        )
    }
}
