#pragma once

#include <filesystem>
#include <memory>

#include "core/history/frame.hpp"
#include "core/history/record.hpp"

namespace throng {

/// The history format that this version writes. It reads this one and all earlier ones.
inline constexpr int kHistoryFormat = 3;

/// Streams a run to a file, with positions rounded to the record's resolution. Frames are committed in
/// chunks; if the program dies, the file reads as a run that was interrupted at the end of its last chunk.
class HistoryWriter final : public FrameSink {
public:
    /// `file` must not exist. `record` is that of the running simulation, and must outlive the writer.
    HistoryWriter(const std::filesystem::path& file, const RunRecord& record);
    ~HistoryWriter() override;

    /// Frames come at every multiple of the record's frame interval, from its start time.
    void add(const Frame& frame) override;

    /// Commits the frames so far without waiting for a full chunk, so that a reader sees them.
    void flush();

    /// Stores the last frames and the record's outcome.
    void finish();

    /// Overwrites `stored` with a frame as it will be read back. It may run while another thread adds frames.
    void round(const Frame& exact, Frame& stored) const;

    /// The frames that are committed, without the cost of reading the record back. This must outlive the
    /// result.
    [[nodiscard]] std::unique_ptr<FrameSource> replay() const;

private:
    class Store;
    std::unique_ptr<Store> store_;
};

/// Reads a history a chunk at a time. Throws InputError for a file that is no history, is damaged, or is of
/// a newer format.
class HistoryReader final : public FrameSource {
public:
    explicit HistoryReader(const std::filesystem::path& file);
    ~HistoryReader() override;

    [[nodiscard]] const RunRecord& record() const;

    /// Frame number n is at the record's start time plus n times its frame interval.
    [[nodiscard]] std::size_t frameCount() const;

    /// Makes `frame` the number of the next one read.
    void seek(std::size_t frame);

    bool next(Frame& frame) override;

private:
    class Store;
    std::unique_ptr<Store> store_;
};

}  // namespace throng
