#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "io/frame_writer.hpp"
#include "io/palette.hpp"

namespace actorfx::detail {
namespace {

/// Entry 0 of every palette is transparent.
constexpr int clear_entry = 0;

const std::uint8_t* pixel_at(const Image& image, int x, int y) {
  return &image.pixels[(static_cast<std::size_t>(y) * image.width + x) * 4];
}

PackedRgb packed_rgb(const std::uint8_t* pixel) {
  return PackedRgb{pixel[0]} << 16U | PackedRgb{pixel[1]} << 8U | pixel[2];
}

/// True in a glow, a shadow or a fade; false on an antialiased edge.
bool alpha_is_smooth(const Image& image, int x, int y) {
  constexpr int steepest = 72;  // Across three pixels.
  int low = 255;
  int high = 0;
  int alike = 0;
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, image.height - 1); ++row) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, image.width - 1); ++column) {
      const int alpha = pixel_at(image, column, row)[3];
      low = std::min(low, alpha);
      high = std::max(high, alpha);
      alike += std::abs(alpha - pixel_at(image, x, y)[3]) <= 2 ? 1 : 0;
    }
  }
  // The last pixel of an evenly translucent body has many like it; that of a straight edge, three.
  return high - low <= steepest || alike >= 5;
}

/// Each frame has a palette of its own. Over an opaque background it holds only the pixels that
/// changed. Otherwise it is whole, and cleared before the next, so that nothing leaves a trail.
class GifWriter final : public FrameWriter {
 public:
  GifWriter(OutputFile& file, const AnimationFormat& format) : file_(file), format_(format) {}
  ~GifWriter() override { close(); }

  Status add(const Image& frame) override {
    if (gif_ == nullptr && !begin()) {
      return failure();
    }
    const Rect area =
        format_.opaque ? changed_area(previous_, frame) : Rect{0, 0, frame.width, frame.height};
    std::vector<bool> drawn(static_cast<std::size_t>(area.width) * area.height);
    std::vector<PackedRgb> colors;
    for (int y = area.y, at = 0; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x, ++at) {
        drawn[at] = format_.opaque ? has_changed(frame, x, y) : is_shown(frame, x, y);
        if (drawn[at]) {
          colors.push_back(packed_rgb(pixel_at(frame, x, y)));
        }
      }
    }
    const Palette palette(std::move(colors), 255);
    bool written = begin_frame(area, palette);
    std::vector<GifPixelType> line(area.width);
    for (int y = area.y, at = 0; written && y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x, ++at) {
        line[x - area.x] = static_cast<GifPixelType>(
            drawn[at] ? 1 + palette.entry_for(packed_rgb(pixel_at(frame, x, y)), x, y)
                      : clear_entry);
      }
      written = EGifPutLine(gif_, line.data(), area.width) == GIF_OK;
    }
    previous_ = frame;
    was_shown_ = std::move(drawn);
    ++count_;
    return written ? file_.status() : failure();
  }

  Status finish(std::vector<Error>& warnings) override {
    close();
    if (dithered_pixels_ * 10 > visible_pixels_) {
      warnings.push_back({file_.path(), 0,
                          "a GIF has no partial transparency, so what is translucent was dithered",
                          "For smooth glows and fades, give a --background or write a .webp"});
    }
    return file_.status();
  }

 private:
  [[nodiscard]] bool has_changed(const Image& frame, int x, int y) const {
    return count_ == 0 || std::memcmp(pixel_at(frame, x, y), pixel_at(previous_, x, y), 3) != 0;
  }

  /// Edges are cut at half alpha, which keeps them clean. Wide translucent areas are dithered,
  /// as a cut would turn a glow into a band and a fade into a blink.
  bool is_shown(const Image& frame, int x, int y) {
    const int alpha = pixel_at(frame, x, y)[3];
    visible_pixels_ += alpha > 0 ? 1 : 0;
    if (alpha == 0 || alpha == 255) {
      return alpha == 255;
    }
    const bool smooth = alpha_is_smooth(frame, x, y);
    dithered_pixels_ += smooth ? 1 : 0;
    if (count_ > 0 && alpha < pixel_at(previous_, x, y)[3]) {
      // What is fading out never comes back, whichever rule took it away.
      if (!was_shown_[static_cast<std::size_t>(y) * frame.width + x]) {
        return false;
      }
      // An edge that is being eaten away is cut late, as its colour is in its fainter half.
      if (!smooth) {
        return alpha >= 40;
      }
    }
    // Stray dots in the faintest eighth, and stray holes in the densest, look like dirt.
    return alpha >= (smooth ? 32 + 3 * dither_threshold(x, y) : 128);
  }

  bool begin() {
    const auto write = [](GifFileType* gif, const GifByteType* bytes, int count) {
      static_cast<OutputFile*>(gif->UserData)
          ->write({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)});
      return count;
    };
    gif_ = EGifOpen(&file_, write, nullptr);
    if (gif_ == nullptr) {
      return false;
    }
    EGifSetGifVersion(gif_, true);
    std::array<GifColorType, 2> blank{};
    const ColorMapObject global{.ColorCount = 2, .BitsPerPixel = 1, .Colors = blank.data()};
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    return EGifPutScreenDesc(gif_, format_.size.width, format_.size.height, 8, clear_entry,
                             &global) == GIF_OK &&
           EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0") == GIF_OK &&
           EGifPutExtensionBlock(gif_, 3, loop_for_ever.data()) == GIF_OK &&
           EGifPutExtensionTrailer(gif_) == GIF_OK;
  }

  bool begin_frame(const Rect& area, const Palette& palette) {
    const GraphicsControlBlock control{
        .DisposalMode = format_.opaque ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND,
        .DelayTime = frame_delay(count_, format_.fps, 100),
        .TransparentColor = format_.opaque && count_ == 0 ? NO_TRANSPARENT_COLOR : clear_entry};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());

    std::array<GifColorType, 256> entries{};
    int used = 1;
    for (const auto& [red, green, blue] : palette.colors()) {
      entries[used++] = {static_cast<GifByteType>(red), static_cast<GifByteType>(green),
                         static_cast<GifByteType>(blue)};
    }
    const int bits = GifBitSize(used);
    const ColorMapObject map{
        .ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = entries.data()};
    return EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, 4, extension.data()) == GIF_OK &&
           EGifPutImageDesc(gif_, area.x, area.y, area.width, area.height, false, &map) == GIF_OK;
  }

  [[nodiscard]] Error failure() const {
    return {file_.path(), 0, "the GIF encoder ran out of memory", "Try a smaller size"};
  }

  void close() {
    if (gif_ != nullptr) {
      EGifCloseFile(std::exchange(gif_, nullptr), nullptr);
    }
  }

  OutputFile& file_;
  AnimationFormat format_;
  GifFileType* gif_ = nullptr;
  int count_ = 0;
  Image previous_;
  std::vector<bool> was_shown_;
  std::uint64_t visible_pixels_ = 0;
  std::uint64_t dithered_pixels_ = 0;
};

}  // namespace

std::unique_ptr<FrameWriter> make_gif_writer(OutputFile& file, const AnimationFormat& format) {
  return std::make_unique<GifWriter>(file, format);
}

}  // namespace actorfx::detail
