#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace throng::evidence {

/// The places where a report has pictures.
enum class Plate : std::uint8_t { Plan, Convergence, Curves, Maps, SmokeMaps };

/// All of its text is plain.
struct Block {
    enum class Kind : std::uint8_t { Paragraph, Verdict, Caution, Note, Heading, List, Table, Pictures };
    using Row = std::vector<std::string>;

    Kind kind = Kind::Paragraph;
    std::string text;       ///< of a table: where its numbers are to be found
    Row items;              ///< of a list, or the headings of a table
    std::vector<Row> rows;  ///< of a table
    Plate plate = Plate::Plan;
};

struct Section {
    std::string title;
    std::vector<Block> blocks;

    void add(std::string text, Block::Kind kind = Block::Kind::Paragraph) {
        blocks.push_back({kind, std::move(text)});
    }
    void addPictures(Plate plate) { blocks.push_back({.kind = Block::Kind::Pictures, .plate = plate}); }

    /// An empty list or table is left out.
    void addList(Block::Row items) {
        if (!items.empty()) blocks.push_back({Block::Kind::List, "", std::move(items)});
    }
    void addTable(Block::Row headings, std::vector<Block::Row> rows, std::string source) {
        if (!rows.empty())
            blocks.push_back({Block::Kind::Table, std::move(source), std::move(headings), std::move(rows)});
    }
};

/// What a report says, whether it becomes HTML or a PDF.
struct Dossier {
    std::string title;
    std::string imprint;  ///< for the foot of each page
    std::vector<Section> sections;
};

}  // namespace throng::evidence
