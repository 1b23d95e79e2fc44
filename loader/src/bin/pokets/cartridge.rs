//! Cartridges on disk: folders and ZIP files in, folders out.
