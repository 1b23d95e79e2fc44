//! Whether DOSBox could open a window. The command and the project's tasks must agree on it.

/// Whether there is a desktop, or SDL has been told what to use instead.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"]
            .into_iter()
            .any(is_set)
}
