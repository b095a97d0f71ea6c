#pragma once

#include <array>

#include "analysis/replay/replay.hpp"
#include "ui/render/live_layers.hpp"

namespace throng::render {

/// What to show of two runs.
struct PairSpec {
    FieldOptions fields;
    ViewSpec view;
    std::string level;  ///< of buildings; if it is empty, the lowest that both have, or in space all
    bool inSpace = false;
    std::optional<double> time;  ///< of the people and of a live field
};

/// Two runs on common colour scales, and their difference. Like a Figure, it never changes.
struct PairFigure {
    struct Heading {
        std::string name;
        std::string outcome;
        bool alarming = false;
        std::string count;  ///< of those inside
    };

    /// A, B and, if the field has one, their difference on the plan of A. That has no record.
    std::vector<Figure> figures;
    std::vector<Heading> headings;  ///< of each
    CrowdKey key;
    std::string topic;
    std::string method;  ///< the time window and the cells
    std::string origin;  ///< the models and seeds
};

/// Makes the figures of two histories. It keeps their fields and plans, so that another time is cheap to
/// ask for. For one thread at a time.
class RunPair {
public:
    /// Throws InputError unless both are histories, and pass checkPair.
    RunPair(const std::filesystem::path& first, const std::filesystem::path& second);

    [[nodiscard]] const RunRecord& record(std::size_t side) const { return *runs_.at(side).record; }
    [[nodiscard]] const RunRecord& longer() const;

    /// Throws InputError for a level that one lacks, unfit cells, or a time window that they do not share.
    void check(const PairSpec& spec) const;

    /// Nothing once `stop` is requested. A live field needs a time. Throws InputError.
    std::optional<PairFigure> figureOf(const PairSpec& spec, const std::stop_token& stop = {});

private:
    struct Run {
        explicit Run(const std::filesystem::path& file);

        HistoryReader history;
        HistoryReader liveHistory;
        std::shared_ptr<const RunRecord> record;
        detail::Replay replay{history};
        Figure plans;
        std::shared_ptr<const Fields> means;
        std::optional<LiveLayers> live;
    };

    void drawPlans(const PairSpec& spec);
    bool analyse(const PairSpec& spec, const std::stop_token& stop);
    [[nodiscard]] PairFigure stillOf(const PairSpec& spec) const;
    bool moveTo(const PairSpec& spec, double time, PairFigure& pair, const std::stop_token& stop);

    std::array<Run, 2> runs_;
    std::optional<std::string> level_;                           ///< of the runs' plans
    std::optional<FieldOptions> analysed_;                       ///< what their means were asked for
    std::optional<PairFigure> still_;                            ///< all that does not follow the time
    std::pair<FieldSpec, std::pair<Colouring, bool>> stillFor_;  ///< with the colouring and the arrows
};

}  // namespace throng::render
