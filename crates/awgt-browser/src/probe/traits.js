// The bits of `awgt_dom::Traits`.

const ON_CLICK = 1;
const ON_HOVER = 1 << 1;
const ON_DOUBLE_CLICK = 1 << 2;
const ON_CONTEXT_MENU = 1 << 3;
const ON_KEY = 1 << 4;
const POINTER = 1 << 5;
const DISABLED = 1 << 6;
const CHECKED = 1 << 7;
const FILLED = 1 << 8;
const EDITABLE = 1 << 9;
const COVERED = 1 << 10;
const UNTOUCHABLE = 1 << 11;
const FIXED = 1 << 12;
const SCROLLS = 1 << 13;
const INVALID = 1 << 14;
const SHADOW_HOST = 1 << 15;
const UNRENDERED = 1 << 17;
const ON_RESIZE = 1 << 18;
