//! The answers that a classifier can give.

/// An enum whose variants have names in JSON, and a list of them all.
macro_rules! labels {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$about])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            /// Every variant, in the order of their discriminants.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

labels! {
    /// What a field asks for. Purpose wins over widget: a drop-down of countries is a `Country`.
    Category {
        /// A sign-in, screen or display name.
        Username = "username",
        /// An e-mail address, or its confirmation.
        Email = "email",
        /// Either a user name or an e-mail address.
        UsernameOrEmail = "username_or_email",
        /// A new or current password.
        Password = "password",
        /// A password for the second time.
        PasswordConfirmation = "password_confirmation",
        /// A PIN, coupon, invitation or one-time code.
        Code = "code",
        /// A given or middle name.
        FirstName = "first_name",
        /// A family name.
        LastName = "last_name",
        /// A person's whole name, a card holder's too.
        FullName = "full_name",
        /// A gender.
        Gender = "gender",
        /// A company's or a store's name.
        Organization = "organization",
        /// A phone or fax number, or any part of one.
        Phone = "phone",
        /// A web address.
        Url = "url",
        /// A whole address, its first line or a street's name.
        StreetAddress = "street_address",
        /// A house number alone.
        HouseNumber = "house_number",
        /// An apartment, floor, building or PO box.
        AddressLine2 = "address_line2",
        /// A city, suburb or district.
        City = "city",
        /// A state, province or region.
        State = "state",
        /// A postal code.
        PostalCode = "postal_code",
        /// A country.
        Country = "country",
        /// A payment card's number.
        CardNumber = "card_number",
        /// A card's expiry date, or its month or year.
        CardExpiry = "card_expiry",
        /// A card's security code.
        CardSecurityCode = "card_security_code",
        /// Any other whole date or time.
        Date = "date",
        /// A birth date in one field.
        BirthDate = "birth_date",
        /// The day of a date.
        Day = "day",
        /// The month of a date.
        Month = "month",
        /// The year of a date.
        Year = "year",
        /// What to search for.
        SearchQuery = "search_query",
        /// Anything that narrows a search.
        SearchFilter = "search_filter",
        /// A message's title.
        Subject = "subject",
        /// A message, a comment or a description.
        Message = "message",
        /// A quantity or an amount.
        Number = "number",
        /// Any other text.
        Text = "text",
        /// Accepting terms.
        Terms = "terms",
        /// Any other yes or no.
        Checkbox = "checkbox",
        /// Any other pick from options.
        Choice = "choice",
        /// An upload.
        File = "file",
        /// A test for being human.
        Captcha = "captcha",
        /// A trap that must stay empty.
        Honeypot = "honeypot",
        /// A read-only field, or a tax or identity number.
        Other = "other",
    }
}

labels! {
    /// What a form is for. It is a guess: what may be sent rests on [`FormKind`](crate::FormKind).
    FormPurpose {
        /// Searching or filtering.
        Search = "search",
        /// Signing in.
        Login = "login",
        /// Making an account.
        Registration = "registration",
        /// Asking for a new password.
        PasswordRecovery = "password_recovery",
        /// A message or a comment.
        Contact = "contact",
        /// Subscribing.
        MailingList = "mailing_list",
        /// Ordering, or adding to a cart.
        Order = "order",
        /// Anything else, such as a poll or display options.
        Other = "other",
    }
}
