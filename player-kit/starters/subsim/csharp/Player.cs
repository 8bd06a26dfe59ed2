// A starter bot for SubSim. Put your strategy in Choose. Print to Console.Error to debug.

using System;
using System.Collections.Generic;
using System.Linq;
using static System.Environment;
using static System.Globalization.CultureInfo;

/// <summary>A square counts from 1 in the north-west corner.</summary>
record Square(int X, int Y)
{
    public static Square Parse(string x, string y) => new(int.Parse(x), int.Parse(y));

    public Square Step(string direction) => direction switch
    {
        "N" => new(X, Y - 1),
        "E" => new(X + 1, Y),
        "S" => new(X, Y + 1),
        _ => new(X - 1, Y),
    };

    public int StepsTo(Square other) => Math.Abs(X - other.X) + Math.Abs(Y - other.Y);

    public bool InBlastOf(Square explosion) => Math.Abs(X - explosion.X) <= 1 && Math.Abs(Y - explosion.Y) <= 1;

    public override string ToString() => $"{X}|{Y}";
}

/// <param name="Info">shields, sonar_range, torpedo_range, max_sonar, ...; a 0 is mostly left out.</param>
record Sub(Square At, bool Active, Dictionary<string, int> Info);

/// <summary>What one submarine does in a turn: a letter, and the values that follow the turn and the id.</summary>
record Command(char Letter, params object[] Values);

class Player
{
    /// <summary>The least that sonar reports for a submarine. A mine has size 10.</summary>
    const int MinSubSize = 50;
    /// <summary>How far the bot charges its torpedo and its sonar. `referee tune` can set it.</summary>
    static readonly double WantedRange = double.Parse(GetEnvironmentVariable("WANTED_RANGE") ?? "5", InvariantCulture);
    static readonly string[] Directions = { "N", "E", "S", "W" };

    int width;
    int height;
    readonly HashSet<Square> obstacles = new();
    /// <summary>By id.</summary>
    Sub[] subs = new Sub[1];
    /// <summary>What the last turn's pings found.</summary>
    readonly List<Square> contacts = new();
    Random random;

    /// <summary>
    /// YOUR STRATEGY: return one submarine's command.
    /// This one wanders, pings, and fires at what it hears.
    /// </summary>
    Command Choose(Sub sub)
    {
        int torpedoRange = sub.Info.GetValueOrDefault("torpedo_range");
        foreach (Square contact in contacts)
        {
            bool wouldHitOwn = subs.Any(own => own.At.InBlastOf(contact));
            if (sub.At.StepsTo(contact) <= torpedoRange && !wouldHitOwn)
            {
                return new Command('F', contact.X, contact.Y);
            }
        }

        string[] directions = Directions.Where(direction => IsOpen(sub.At.Step(direction))).ToArray();
        bool sonarReady = sub.Info.GetValueOrDefault("sonar_range") >= WantedRange || sub.Info.ContainsKey("max_sonar");
        if (sonarReady || directions.Length == 0)
        {
            return new Command('P');
        }
        // Charging what is full damages the reactor.
        bool torpedoReady = torpedoRange >= WantedRange || sub.Info.ContainsKey("max_torpedo");
        return new Command('M', directions[random.Next(directions.Length)], torpedoReady ? "Sonar" : "Torpedo");
    }

    bool IsOpen(Square at)
    {
        bool onMap = at.X >= 1 && at.X <= width && at.Y >= 1 && at.Y <= height;
        return onMap && !obstacles.Contains(at);
    }

    /// <summary>Read C|version|title|width|height|n, and then n settings.</summary>
    void ReadGreeting()
    {
        string[] greeting = Console.ReadLine().Split('|');
        // The title varies with the game's seed, so seeding with it lets a game be played again.
        random = new Random(greeting[2].Aggregate(0, (seed, letter) => unchecked(31 * seed + letter)));
        width = int.Parse(greeting[3]);
        height = int.Parse(greeting[4]);
        for (int i = 0; i < int.Parse(greeting[5]); i++)
        {
            string[] setting = Console.ReadLine().Split('|');
            if (setting[1] == "Obstacle")
            {
                obstacles.Add(Square.Parse(setting[2], setting[3]));
            }
            else if (setting[1] == "SubsPerPlayer")
            {
                subs = new Sub[int.Parse(setting[2])];
            }
        }
    }

    /// <summary>Send a name, and a starting square for each submarine.</summary>
    void Join()
    {
        var starts = new List<Square>();
        while (starts.Count < subs.Length)
        {
            var start = new Square(1 + random.Next(width), 1 + random.Next(height));
            if (IsOpen(start))
            {
                starts.Add(start);
            }
        }
        Console.WriteLine("J|Starter|" + string.Join('|', starts));
    }

    /// <summary>Take in I|turn|id|x|y|active|key=value|...</summary>
    void ReadSubInfo(string[] fields)
    {
        var pairs = fields[6..].Select(pair => pair.Split('='));
        subs[int.Parse(fields[2])] = new Sub(
            At: Square.Parse(fields[3], fields[4]),
            Active: fields[5] == "1",
            Info: pairs.ToDictionary(pair => pair[0], pair => int.Parse(pair[1])));
    }

    /// <summary>Take in something that a ping found: O|turn|x|y|size.</summary>
    void ReadObject(string[] fields)
    {
        Square at = Square.Parse(fields[2], fields[3]);
        long size = long.Parse(fields[4]); // an obstacle's does not fit an int
        if (size >= MinSubSize && IsOpen(at))
        {
            contacts.Add(at);
        }
    }

    void PlayTurn(string turn)
    {
        for (int id = 0; id < subs.Length; id++)
        {
            if (subs[id].Active)
            {
                Command command = Choose(subs[id]);
                Console.WriteLine(string.Join('|', command.Values.Prepend($"{command.Letter}|{turn}|{id}")));
            }
        }
        contacts.Clear();
    }

    static void Main()
    {
        var bot = new Player();
        bot.ReadGreeting();
        bot.Join();
        while (Console.ReadLine() is string line)
        {
            string[] fields = line.Split('|');
            // D, S, R, T, M and H tell of explosions, noise, your hits and your score. Your strategy can use them.
            switch (fields[0])
            {
                case "I":
                    bot.ReadSubInfo(fields);
                    break;
                case "O":
                    bot.ReadObject(fields);
                    break;
                case "B": // a turn begins
                    bot.PlayTurn(fields[1]);
                    break;
                case "F": // the game is finished
                    return;
                case { Length: > 1 }: // an error is plain text
                    Console.Error.WriteLine("error: " + line);
                    break;
            }
        }
    }
}
