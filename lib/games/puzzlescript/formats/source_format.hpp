#pragma once

namespace levelsmith {

class FileFormat;

namespace puzzlescript {

/// A game's text, or the page that the editor exports. It is a catalog's, as its files bring their games.
const FileFormat& source_format();

}  // namespace puzzlescript
}  // namespace levelsmith
