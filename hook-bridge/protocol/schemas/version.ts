/** Of every stored JSON file and line. A field that is added later must be optional, or this must go up. */
export const FORMAT_VERSION = 2;

/** The settings are shared with computers that may have an older release, so they count on their own. */
export const SETTINGS_VERSION = 1;
