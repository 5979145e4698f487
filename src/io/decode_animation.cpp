#include <gif_lib.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "core/try.hpp"
#include "io/codecs.hpp"

namespace actorfx::detail {
namespace {

/// What becomes of a frame's rectangle once it has been shown.
enum class Disposal { keep, clear, restore };

/// GIF and PNG store each frame as a patch on the canvas that the last one left.
class PatchedCanvas {
 public:
  PatchedCanvas(Image canvas, std::string_view file) : canvas_(std::move(canvas)), file_(file) {}

  /// `corner` is where the patch begins. With `blend` it lies over the canvas, else it replaces it.
  Status show(const Image& patch, Size corner, bool blend, Disposal disposal, double seconds);

  Pictures pictures;

 private:
  Image canvas_;
  std::string_view file_;
};

Status add_picture(Pictures& pictures, Image image, double seconds, std::string_view file) {
  const std::size_t count = pictures.frames.size() + 1;
  ACTORFX_TRY(check_picture_limits(count, std::uint64_t{count} * image.pixels.size(), file));
  pictures.frames.push_back(std::move(image));
  // Browsers take a delay this short for one that was never set.
  pictures.durations.push_back(seconds < 0.0105 ? 0.1 : seconds);
  return {};
}

void lay_over(const std::uint8_t* top, std::uint8_t* under) {
  const int shows_through = under[3] * (255 - top[3]);
  const int alpha = top[3] * 255 + shows_through;
  for (int channel = 0; alpha > 0 && channel < 3; ++channel) {
    under[channel] = static_cast<std::uint8_t>(
        (top[channel] * top[3] * 255 + under[channel] * shows_through + alpha / 2) / alpha);
  }
  under[3] = static_cast<std::uint8_t>((alpha + 127) / 255);
}

Status PatchedCanvas::show(const Image& patch, Size corner, bool blend, Disposal disposal,
                           double seconds) {
  const int width = std::min(patch.width, canvas_.width - corner.width);
  const int height = width > 0 ? std::min(patch.height, canvas_.height - corner.height) : 0;
  const auto row_in = [corner](Image& image, int y) {
    return &image
                .pixels[(static_cast<std::size_t>(corner.height + y) * image.width + corner.width) *
                        4];
  };
  Image shown = canvas_;
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* from = &patch.pixels[static_cast<std::size_t>(y) * patch.width * 4];
    std::uint8_t* to = row_in(shown, y);
    for (int at = 0; at < 4 * width; at += 4) {
      if (!blend || from[at + 3] == 255) {
        std::copy_n(from + at, 4, to + at);
      } else if (from[at + 3] > 0) {
        lay_over(from + at, to + at);
      }
    }
    if (disposal == Disposal::keep) {
      std::copy_n(to, 4 * width, row_in(canvas_, y));
    } else if (disposal == Disposal::clear) {
      std::fill_n(row_in(canvas_, y), 4 * width, 0);
    }
  }
  return add_picture(pictures, std::move(shown), seconds, file_);
}

class GifReader {
 public:
  GifReader(std::string_view bytes, std::string_view file) : unread_(bytes), file_(file) {}
  GifReader(const GifReader&) = delete;
  GifReader& operator=(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(gif_, nullptr); }

  Result<Pictures> read() {
    gif_ = DGifOpen(&unread_, take, nullptr);
    if (gif_ == nullptr) {
      return undecodable(file_, "GIF", "its header is damaged");
    }
    ACTORFX_TAKE(Image blank, blank_image(gif_->SWidth, gif_->SHeight, file_));
    PatchedCanvas canvas(std::move(blank), file_);
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    // Some writers leave out the byte that ends the file.
    while (record != TERMINATE_RECORD_TYPE && !unread_.empty()) {
      ACTORFX_TRY(checked(DGifGetRecordType(gif_, &record)));
      if (record == EXTENSION_RECORD_TYPE) {
        ACTORFX_TRY(read_extension());
      } else if (record == IMAGE_DESC_RECORD_TYPE) {
        ACTORFX_TRY(read_frame(canvas));
      }
    }
    if (canvas.pictures.frames.empty()) {
      return undecodable(file_, "GIF", "it has no frame");
    }
    canvas.pictures.plays = plays_;
    return std::move(canvas.pictures);
  }

 private:
  static constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0,
                                                   NO_TRANSPARENT_COLOR};

  static int take(GifFileType* gif, GifByteType* out, int wanted) {
    auto& unread = *static_cast<std::string_view*>(gif->UserData);
    const std::size_t count = unread.copy(reinterpret_cast<char*>(out), wanted);
    unread.remove_prefix(count);
    return static_cast<int>(count);
  }

  Status checked(int outcome) const {
    if (outcome == GIF_OK) {
      return {};
    }
    return undecodable(file_, "GIF", unread_.empty() ? "it is cut short" : "it is damaged");
  }

  /// A block's first byte is its length.
  Status read_extension() {
    int code = 0;
    GifByteType* block = nullptr;
    ACTORFX_TRY(checked(DGifGetExtension(gif_, &code, &block)));
    if (block != nullptr && code == GRAPHICS_EXT_FUNC_CODE) {
      ACTORFX_TRY(checked(DGifExtensionToGCB(block[0], block + 1, &control_)));
    }
    const bool counts_loops =
        block != nullptr && code == APPLICATION_EXT_FUNC_CODE &&
        std::string_view(reinterpret_cast<const char*>(block + 1), block[0]) == "NETSCAPE2.0";
    while (block != nullptr) {
      ACTORFX_TRY(checked(DGifGetExtensionNext(gif_, &block)));
      if (counts_loops && block != nullptr && block[0] == 3 && block[1] == 1) {
        const std::size_t repeats = block[2] + 256U * block[3];
        plays_ = repeats == 0 ? 0 : repeats + 1;
      }
    }
    return {};
  }

  Status read_frame(PatchedCanvas& canvas) {
    ACTORFX_TRY(checked(DGifGetImageDesc(gif_)));
    const GifImageDesc& place = gif_->Image;
    const ColorMapObject* palette = place.ColorMap != nullptr ? place.ColorMap : gif_->SColorMap;
    if (palette == nullptr) {
      return undecodable(file_, "GIF", "a frame has no palette");
    }
    ACTORFX_TAKE(Image patch, blank_image(place.Width, place.Height, file_));
    std::vector<GifPixelType> line(patch.width);
    // The first row and the step of each pass.
    using Passes = std::vector<std::pair<int, int>>;
    for (const auto& [first, step] :
         place.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
      for (int y = first; y < patch.height; y += step) {
        ACTORFX_TRY(checked(DGifGetLine(gif_, line.data(), patch.width)));
        std::uint8_t* out = &patch.pixels[static_cast<std::size_t>(y) * patch.width * 4];
        for (const int index : line) {
          std::array<std::uint8_t, 4> texel{};
          if (index != control_.TransparentColor && index < palette->ColorCount) {
            const GifColorType& color = palette->Colors[index];
            texel = {color.Red, color.Green, color.Blue, 255};
          }
          out = std::copy(texel.begin(), texel.end(), out);
        }
      }
    }
    const GraphicsControlBlock control = std::exchange(control_, no_control);
    const Disposal disposal = control.DisposalMode == DISPOSE_BACKGROUND ? Disposal::clear
                              : control.DisposalMode == DISPOSE_PREVIOUS ? Disposal::restore
                                                                         : Disposal::keep;
    return canvas.show(patch, {place.Left, place.Top}, true, disposal, control.DelayTime / 100.0);
  }

  std::string_view unread_;
  std::string_view file_;
  GifFileType* gif_ = nullptr;
  GraphicsControlBlock control_ = no_control;  ///< For the next frame.
  std::size_t plays_ = 1;
};

constexpr std::size_t png_signature_size = 8;

std::uint32_t big_endian(std::string_view bytes, std::size_t at, std::size_t size = 4) {
  std::uint32_t value = 0;
  for (const char byte : bytes.substr(at, size)) {
    value = value << 8U | static_cast<std::uint8_t>(byte);
  }
  return value;
}

struct PngChunk {
  std::string_view type;
  std::string_view data;

  /// With a checksum of zero.
  void append_to(std::string& file) const {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
      file += static_cast<char>(data.size() >> shift);
    }
    file.append(type).append(data).append(4, '\0');
  }
};

/// Up to the first that is cut short.
std::vector<PngChunk> png_chunks(std::string_view bytes) {
  constexpr std::size_t framing = 12;
  std::vector<PngChunk> chunks;
  bytes.remove_prefix(std::min(png_signature_size, bytes.size()));
  while (bytes.size() >= framing && big_endian(bytes, 0) <= bytes.size() - framing) {
    chunks.push_back({bytes.substr(4, 4), bytes.substr(8, big_endian(bytes, 0))});
    bytes.remove_prefix(framing + chunks.back().data.size());
  }
  return chunks;
}

struct PngFrame {
  std::string_view control;  ///< Its fcTL chunk.
  std::string data;
};

/// libspng knows no animation, so each frame is handed to it as a file of its own.
Status show_png_frame(const PngFrame& frame, std::string_view bytes,
                      const std::vector<PngChunk>& shared, PatchedCanvas& canvas,
                      std::string_view file) {
  const std::string_view control = frame.control;
  std::string still(bytes.substr(0, png_signature_size));
  const std::string header =
      std::string(control.substr(4, 8)) + std::string(shared.front().data.substr(8));
  for (const PngChunk& chunk : shared) {
    PngChunk{chunk.type, chunk.type == "IHDR" ? header : chunk.data}.append_to(still);
  }
  PngChunk{"IDAT", frame.data}.append_to(still);
  PngChunk{"IEND", {}}.append_to(still);
  ACTORFX_TAKE(const Image patch, decode_png(still, file, /*check_sums=*/false));
  const auto offset = [&](std::size_t at) {
    return static_cast<int>(std::min<std::uint32_t>(big_endian(control, at), max_image_side));
  };
  const double divisor = big_endian(control, 22, 2) == 0 ? 100 : big_endian(control, 22, 2);
  const auto disposal = static_cast<Disposal>(std::min(big_endian(control, 24, 1), 2U));
  return canvas.show(patch, {offset(12), offset(16)}, control[25] != 0, disposal,
                     big_endian(control, 20, 2) / divisor);
}

}  // namespace

Result<Pictures> decode_gif(std::string_view bytes, std::string_view file) {
  return GifReader(bytes, file).read();
}

bool is_animated_webp(std::string_view bytes) {
  WebPBitstreamFeatures features{};
  return bytes.starts_with("RIFF") &&
         WebPGetFeatures(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                         &features) == VP8_STATUS_OK &&
         features.has_animation != 0;
}

Result<Pictures> decode_animated_webp(std::string_view bytes, std::string_view file) {
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  int width = 0;
  int height = 0;
  static_cast<void>(WebPGetInfo(data.bytes, data.size, &width, &height));  // Else they stay 0.
  ACTORFX_TAKE(Image canvas, blank_image(width, height, file));
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> webp(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info{};
  if (!webp || WebPAnimDecoderGetInfo(webp.get(), &info) == 0 || info.frame_count == 0) {
    return undecodable(file, "WebP", "it is damaged or cut short");
  }
  ACTORFX_TRY(check_picture_limits(info.frame_count,
                                   std::uint64_t{info.frame_count} * canvas.pixels.size(), file));
  Pictures pictures{.plays = info.loop_count};
  for (int start = 0; WebPAnimDecoderHasMoreFrames(webp.get()) != 0;) {
    std::uint8_t* pixels = nullptr;
    int end = 0;
    if (WebPAnimDecoderGetNext(webp.get(), &pixels, &end) == 0) {
      return undecodable(file, "WebP", "a frame is damaged");
    }
    std::copy_n(pixels, canvas.pixels.size(), canvas.pixels.begin());
    ACTORFX_TRY(add_picture(pictures, canvas, (1.0 * end - start) / 1000, file));
    start = end;
  }
  return pictures;
}

bool is_animated_png(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG")) {
    return false;
  }
  const std::vector<PngChunk> chunks = png_chunks(bytes);
  const auto first = std::find_if(chunks.begin(), chunks.end(), [](const PngChunk& chunk) {
    return chunk.type == "acTL" || chunk.type == "IDAT";
  });
  return first != chunks.end() && first->type == "acTL" && first->data.size() == 8;
}

Result<Pictures> decode_animated_png(std::string_view bytes, std::string_view file) {
  constexpr std::size_t header_size = 13;
  constexpr std::size_t control_size = 26;
  std::vector<PngChunk> shared;
  std::vector<PngFrame> frames;
  std::string_view counts;
  const std::vector<PngChunk> chunks = png_chunks(bytes);
  for (const PngChunk& chunk : chunks) {
    if (chunk.type == "IHDR" || chunk.type == "PLTE" || chunk.type == "tRNS") {
      shared.push_back(chunk);
    } else if (chunk.type == "acTL" && counts.empty()) {
      counts = chunk.data;
    } else if (chunk.type == "fcTL" && chunk.data.size() == control_size) {
      frames.push_back({chunk.data});
    } else if (chunk.type == "IDAT" && !frames.empty()) {
      frames.back().data += chunk.data;
    } else if (chunk.type == "fdAT" && !frames.empty() && chunk.data.size() >= 4) {
      frames.back().data += chunk.data.substr(4);
    }
  }
  if (shared.empty() || shared.size() > 3 || shared.front().data.size() != header_size ||
      frames.empty() || frames.size() != big_endian(counts, 0)) {
    return undecodable(file, "PNG", "its animation is damaged or cut short");
  }
  const std::string_view header = shared.front().data;
  ACTORFX_TAKE(Image blank, blank_image(big_endian(header, 0), big_endian(header, 4), file));
  ACTORFX_TRY(check_picture_limits(frames.size(),
                                   std::uint64_t{frames.size()} * blank.pixels.size(), file));
  PatchedCanvas canvas(std::move(blank), file);
  for (const PngFrame& frame : frames) {
    ACTORFX_TRY(show_png_frame(frame, bytes, shared, canvas, file));
  }
  canvas.pictures.plays = std::min(big_endian(counts, 4), 65535U);
  return std::move(canvas.pictures);
}

}  // namespace actorfx::detail
