//! The parts of the protocol's events that awgt reads. Enums are strings here, and most fields have
//! defaults, so that a newer browser's events still parse.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

/// Not the browser's: the connection tells its listeners that it has ended.
pub(crate) const CLOSED: &str = "closed";

pub(crate) fn parse<T: DeserializeOwned>(method: &str, params: &RawValue) -> Option<T> {
    // The error's message may quote a secret.
    serde_json::from_str(params.get())
        .inspect_err(|error| tracing::debug!(method, column = error.column(), "unreadable event"))
        .ok()
}

macro_rules! lenient {
    ($($(#[$doc:meta])* struct $name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(crate) struct $name { $(pub(crate) $field: $type),* }
    )*};
}

lenient! {
    struct Attached { session_id: String, target_info: TargetInfo }
    struct TargetInfo { target_id: String, r#type: String, browser_context_id: String }
    struct Detached { session_id: String }

    struct FrameNavigated { frame: Frame }
    struct Frame { id: String, loader_id: String, url: String, url_fragment: String, unreachable_url: Option<String> }
    /// Any event that names a frame and an address.
    struct FrameEvent { frame_id: String, url: String, disposition: String }
    struct DialogOpening { r#type: String, message: String, default_prompt: String }
    struct CertificateError { event_id: i64, error_type: String, request_u_r_l: String }

    struct RequestSent {
        request_id: String,
        loader_id: String,
        frame_id: String,
        r#type: String,
        request: HttpRequest,
        redirect_response: Option<HttpResponse>,
    }
    struct RequestPaused { request_id: String, frame_id: String, resource_type: String, request: HttpRequest }
    struct HttpRequest { url: String, method: String, headers: BTreeMap<String, String>, has_post_data: bool, post_data_entries: Vec<PostData> }
    struct PostData { bytes: String }
    struct ResponseReceived { request_id: String, response: HttpResponse }
    struct HttpResponse { status: u16, status_text: String }
    /// The headers as they went over the wire, cookies included.
    struct RawHeaders { request_id: String, headers: BTreeMap<String, String> }
    struct LoadingEnded { request_id: String, error_text: String, canceled: bool }
    struct AuthRequired { request_id: String, frame_id: String, resource_type: String, request: HttpRequest, auth_challenge: AuthChallenge }
    struct AuthChallenge { source: String }

    struct ExceptionThrown { exception_details: ExceptionDetails }
    struct ExceptionDetails {
        exception_id: i64,
        text: String,
        url: String,
        line_number: u32,
        column_number: u32,
        stack_trace: StackTrace,
        exception: Option<RemoteObject>,
    }
    struct ExceptionRevoked { exception_id: i64 }
    struct ConsoleCalled { r#type: String, args: Vec<RemoteObject>, stack_trace: StackTrace }
    struct ItemStored { key: String, new_value: String }
    struct BindingCalled { name: String, payload: String }
    struct StackTrace { call_frames: Vec<CallFrame> }
    struct CallFrame { function_name: String, url: String, line_number: i64, column_number: i64 }
    struct RemoteObject { r#type: String, subtype: String, value: Option<Value>, description: String, preview: Preview }
    struct Preview { properties: Vec<Property> }
    struct Property { name: String, value: String }
}
