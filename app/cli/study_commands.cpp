#include <algorithm>
#include <format>
#include <iostream>

#include "analysis/study/findings.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/flags.hpp"
#include "app/cli/interruption.hpp"
#include "app/cli/progress.hpp"
#include "app/cli/results.hpp"
#include "core/scenario/scenario_file.hpp"
#include "ui/export/evidence_folder.hpp"
#include "ui/export/pdf.hpp"
#include "ui/export/study_folder.hpp"

namespace throng::cli {
namespace {

/// A problem in how its parts fit is reported with its file, and not later with a layout's name.
Scenario loadChecked(const std::filesystem::path& file, const RunArguments& arguments) {
    Scenario scenario = loadScenario(file, arguments.overrides);
    try {
        const World checked(scenario);
    } catch (const InputError& error) {
        throw error.within(file.string());
    }
    return scenario;
}

study::Settings settingsOf(const StudyArguments& study, const RunArguments& run,
                           const OutputArguments& output) {
    return {study.runs, run.until, output.fields, study.keepHistories};
}

void printRanking(const study::Study& study) {
    constexpr std::size_t kMostShown = 10;
    std::cout << "Rank  Mean (s)  Against the first (s)   Layout\n";
    for (const std::size_t layout :
         std::span(study.ranking).first(std::min(kMostShown, study.ranking.size()))) {
        const auto row = tableRowOf(study, layout);
        const std::string standing = standingOf(study, layout);
        std::cout << std::format("{:>4}  {:>8}  {:<22}  {}{}\n", row[0], row[3], row[8], row[1],
                                 standing.empty() ? "" : " (" + standing + ")");
    }
    if (study.ranking.size() > kMostShown)
        std::cout << std::format("and {} more in layouts.csv\n", study.ranking.size() - kMostShown);
}

std::optional<study::Share> shareOf(const StudyArguments& arguments) {
    if (arguments.merge) return {};
    return arguments.shard ? study::Share::parse(*arguments.shard) : study::Share::ofSlurmTask();
}

constexpr const char* kInterrupted = "interrupted; the same command goes on from here";

/// It shows its progress while there is one.
study::Watcher watcherWith(std::optional<Progress>& progress, const OutputArguments& output) {
    catchInterruptions();
    if (!output.quiet) progress.emplace();
    const auto show = [&progress](const std::string& stage, std::size_t done, std::size_t total) {
        if (!progress || total == 0) return;
        progress->update(static_cast<double>(done) / static_cast<double>(total),
                         [&] { return std::format("{} of {} {}", done, total, stage); });
    };
    return {show, interrupted, printWarning};
}

std::string commandRepeating(const std::string& scenario, const study::Settings& settings) {
    std::string command = std::format("throng report {} --runs {} --out again", scenario, settings.runs);
    if (settings.until) command += std::format(" --until {}", *settings.until);
    const FieldOptions& fields = settings.fields;
    if (fields.cell != FieldOptions().cell) command += std::format(" --cell {}", fields.cell);
    if (!fields.origin.isZero(0))
        command += std::format(" --origin {},{}", fields.origin.x(), fields.origin.y());
    return settings.histories ? command + " --keep-histories" : command;
}

ExitStatus carryOut(study::Design design, const StudyArguments& arguments, const OutputArguments& output) {
    std::optional<Progress> progress;
    const study::Watcher watcher = watcherWith(progress, output);
    if (const auto share = shareOf(arguments)) {
        if (!conductShare(std::move(design), *share, output.folder, watcher))
            throw std::runtime_error(kInterrupted);
        progress.reset();
        if (!output.quiet)
            std::cout << "Share " << share->name()
                      << " is done. When all are, give --merge in place of --shard.\n";
        return ExitStatus::Done;
    }
    const auto study =
        exports::runStudy(std::move(design), output.folder, !output.noImages, watcher, arguments.merge);
    progress.reset();
    if (!study) throw std::runtime_error(kInterrupted);

    const study::Findings findings = findingsOf(*study);
    printWarnings(findings.cautions);
    if (!output.quiet) {
        printRanking(*study);
        std::cout << '\n' << findings.headline << '\n';
        for (const std::string& detail : findings.details) std::cout << detail << '\n';
        std::cout << "The report is " << (output.folder / exports::kReportName).string() << '\n';
    }
    return study->isComplete() ? ExitStatus::Done : ExitStatus::PeopleInside;
}

}  // namespace

ExitStatus compareCommand(const StudyArguments& study, const RunArguments& run,
                          const OutputArguments& output) {
    const study::Settings settings = settingsOf(study, run, output);
    checkSize(study.scenarios.size(), settings);
    std::vector<Scenario> scenarios;
    scenarios.reserve(study.scenarios.size());
    for (const std::filesystem::path& file : study.scenarios) scenarios.push_back(loadChecked(file, run));
    return carryOut(comparisonOf(scenarios, settings), study, output);
}

ExitStatus reportCommand(const StudyArguments& study, const RunArguments& run,
                         const OutputArguments& output) {
    const study::Settings settings = settingsOf(study, run, output);
    checkSize(1, settings);
    const Scenario scenario = loadChecked(run.scenario, run);
    exports::startTypesetter();
    std::optional<Progress> progress;
    const auto evidence = exports::runReport(scenario, settings, output.folder, !output.noImages,
                                             watcherWith(progress, output), commandRepeating);
    progress.reset();
    if (!evidence) throw std::runtime_error(kInterrupted);
    printWarnings(evidence->warnings);
    if (!evidence->isFavourable()) {
        std::cerr << evidence->headline << '\n';
    } else if (!output.quiet) {
        std::cout << evidence->headline << '\n';
    }
    if (!output.quiet) {
        for (const std::string& sentence : evidence->comparison) std::cout << sentence << '\n';
        std::cout << "The report is " << (output.folder / exports::kReportName).string() << '\n';
    }
    return evidence->study->isComplete() ? ExitStatus::Done : ExitStatus::PeopleInside;
}

ExitStatus sweepCommand(const StudyArguments& study, const RunArguments& run, const OutputArguments& output) {
    study::Sweep sweep = study.sweep;
    sweep.folder = run.scenario.parent_path();
    return carryOut(designOf(loadChecked(run.scenario, run), sweep, settingsOf(study, run, output)), study,
                    output);
}

}  // namespace throng::cli
