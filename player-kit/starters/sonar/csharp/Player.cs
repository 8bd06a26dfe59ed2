// A starter bot for Sonar. Put your strategy in Choose. Print to Console.Error to debug.

using System;
using System.Collections.Generic;
using System.Linq;
using static System.Environment;
using static System.Globalization.CultureInfo;

/// <param name="Row">From 0 for "a".</param>
record Cell(int Row, int Column)
{
    /// <summary>Read a name such as "f15", with or without the "*" that marks damage.</summary>
    public static Cell Parse(string name) => new(name[0] - 'a', int.Parse(name[1..].TrimEnd('*')));

    public override string ToString() => (char)('a' + Row) + Column.ToString();
}

record Heading(string Name, int RowStep, int ColumnStep)
{
    public static readonly Heading[] All =
    {
        new("E", 0, 1), new("NE", 1, 0), new("NW", 1, -1), new("W", 0, -1), new("SW", -1, 0), new("SE", -1, 1),
    };
}

/// <param name="Cells">The bow first.</param>
record Sub(Heading Heading, Cell[] Cells, bool[] Damaged);

/// <param name="Result">HIT, SUNK, or the distance to the nearest submarine.</param>
record Shot(Cell At, string Result);

/// <summary>What everyone saw of one turn.</summary>
/// <param name="Damaged">The enemies' damaged segments after that turn.</param>
record Report(int Turn, int Seat, Shot[] Shots, Cell[] Damaged);

/// <summary>One turn's input.</summary>
/// <param name="Shots">The most that you may fire.</param>
/// <param name="Subs">Your own, before this turn's step.</param>
/// <param name="Reports">One for each turn from your last on.</param>
record Turn(int Number, int Shots, Sub[] Subs, Report[] Reports);

class Player
{
    /// <summary>With fewer cells to aim at, the bot fires at random. `referee tune` can set it.</summary>
    static readonly double MinTargets = double.Parse(GetEnvironmentVariable("MIN_TARGETS") ?? "1", InvariantCulture);

    /// <summary>The number of rows. Each has twice as many cells.</summary>
    int Size { get; init; }
    int Players { get; init; }
    int Seat { get; init; }
    bool HideHits { get; init; }

    /// <summary>
    /// YOUR STRATEGY: return the cells to fire at, or none to fire at random.
    /// Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
    /// </summary>
    List<Cell> Choose(Turn turn)
    {
        var targets = new List<Cell>();
        if (turn.Reports.Length == 0)
        {
            return targets;
        }
        var candidates = new List<Cell>();
        foreach (Cell damaged in turn.Reports[^1].Damaged)
        {
            // The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
            candidates.Add(damaged);
            foreach (Heading heading in Heading.All)
            {
                candidates.Add(Step(Step(damaged, heading), heading));
            }
        }
        var own = turn.Subs.SelectMany(sub => sub.Cells.Select(cell => Step(cell, sub.Heading))).ToHashSet();
        candidates.RemoveAll(own.Contains);
        if (candidates.Count < MinTargets)
        {
            return targets;
        }
        // There may be more cells than shots, so each turn starts at another one.
        for (int i = 0; i < Math.Min(turn.Shots, candidates.Count); i++)
        {
            targets.Add(candidates[(turn.Number + i) % candidates.Count]);
        }
        return targets;
    }

    /// <summary>Go one step, across the edges too.</summary>
    Cell Step(Cell cell, Heading heading)
    {
        int row = cell.Row + heading.RowStep;
        int column = cell.Column + heading.ColumnStep;
        // The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
        int crossings = row < 0 ? -1 : row / Size;
        row -= crossings * Size;
        column += crossings * Size / 2;
        int firstColumn = 1 + (Size - 1 - row) / 2;
        int width = 2 * Size;
        return new Cell(row, firstColumn + (column - firstColumn + width) % width);
    }

    /// <summary>Read a line's words. The bot ends when its input does.</summary>
    static string[] ReadWords()
    {
        string line = Console.ReadLine();
        if (line == null)
        {
            Environment.Exit(0);
        }
        return line.Split(' ');
    }

    /// <summary>Split a word at its commas. OUT and NA stand for no items.</summary>
    static string[] Items(string word) => word is "OUT" or "NA" ? Array.Empty<string>() : word.Split(',');

    static Shot ParseShot(string text)
    {
        string[] parts = text.Split('=');
        return new Shot(Cell.Parse(parts[0]), parts[1]);
    }

    static Sub ReadSub()
    {
        string[] words = ReadWords();
        string[] names = Items(words[1]);
        return new Sub(
            Heading: Heading.All.First(heading => heading.Name == words[0]),
            Cells: Array.ConvertAll(names, Cell.Parse),
            Damaged: Array.ConvertAll(names, name => name.EndsWith('*')));
    }

    static Report ReadReport()
    {
        string[] words = ReadWords(); // the last is AIMED or RANDOM
        return new Report(
            Turn: int.Parse(words[0]),
            Seat: int.Parse(words[1]),
            Shots: Array.ConvertAll(Items(words[2]), ParseShot),
            Damaged: Array.ConvertAll(Items(words[3]), Cell.Parse));
    }

    static Turn ReadTurn()
    {
        int[] numbers = Array.ConvertAll(ReadWords(), int.Parse);
        var subs = new Sub[numbers[2]];
        for (int i = 0; i < subs.Length; i++)
        {
            subs[i] = ReadSub();
        }
        var reports = new Report[numbers[3]];
        for (int i = 0; i < reports.Length; i++)
        {
            reports[i] = ReadReport();
        }
        return new Turn(Number: numbers[0], Shots: numbers[1], Subs: subs, Reports: reports);
    }

    static void Main()
    {
        int[] numbers = Array.ConvertAll(ReadWords(), int.Parse);
        var bot = new Player { Size = numbers[0], Players = numbers[1], Seat = numbers[2], HideHits = numbers[3] == 1 };
        while (true)
        {
            List<Cell> targets = bot.Choose(ReadTurn());
            Console.WriteLine(targets.Count == 0 ? "random" : string.Join(",", targets));
        }
    }
}
