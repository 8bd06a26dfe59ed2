// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in Observe and Attack. Print to Console.Error to debug.
//
// A cell is the number y * Size + x.
//
// .NET compiles a method when it is first called. If that makes a turn slow, call it once in the method Place, because
// the first turn has time to spare.

using System;
using System.Collections.Generic;
using static System.Environment;
using static System.Globalization.CultureInfo;

/// <summary>One turn's input.</summary>
class Turn
{
    public int At;
    public int Life;
    public int EnemyLife;
    /// <summary>The charges that each of Player.Devices lacks: 0 is ready, -1 is not in this league.</summary>
    public readonly int[] Missing = new int[Player.Devices.Length];
    /// <summary>Y or N after a sonar, else NA.</summary>
    public string Sonar = "NA";
    /// <summary>The words of each order, such as [["MOVE", "N"], ["TORPEDO", "3", "5"]].</summary>
    public readonly List<string[]> EnemyOrders = new();
}

class Player
{
    public const int Size = 15;
    public const int CellCount = Size * Size;
    /// <summary>Stands for any cell beyond the edge. It is never water.</summary>
    public const int OffMap = CellCount;
    public const string Directions = "NESW";
    public static readonly string[] Devices = { "TORPEDO", "SONAR", "SILENCE", "MINE" };
    /// <summary>One cell of room counts for more than all of a cell's free neighbours.</summary>
    const int RoomWeight = 10;
    /// <summary>How much the bot likes walls; below 0 it likes open water. `referee tune` can set it.</summary>
    static readonly double WallWeight = double.Parse(GetEnvironmentVariable("WALL_WEIGHT") ?? "1", InvariantCulture);

    public int Seat;
    readonly bool[] water = new bool[CellCount + 1];
    /// <summary>The cells visited since the last surfacing.</summary>
    readonly List<int> trail = new();

    static int Step(int cell, char direction)
    {
        int x = cell % Size;
        int y = cell / Size;
        switch (direction)
        {
            case 'N':
                y--;
                break;
            case 'E':
                x++;
                break;
            case 'S':
                y++;
                break;
            default:
                x--;
                break;
        }
        bool onMap = x >= 0 && x < Size && y >= 0 && y < Size;
        return onMap ? y * Size + x : OffMap;
    }

    /// <summary>The cells at most so many steps from start, over free cells.</summary>
    static List<int> Reach(int start, bool[] free, int steps)
    {
        var reached = new List<int> { start };
        var seen = new bool[CellCount + 1];
        seen[start] = true;
        var distance = new int[CellCount];
        for (int i = 0; i < reached.Count && distance[reached[i]] < steps; i++)
        {
            foreach (char direction in Directions)
            {
                int next = Step(reached[i], direction);
                if (free[next] && !seen[next])
                {
                    seen[next] = true;
                    distance[next] = distance[reached[i]] + 1;
                    reached.Add(next);
                }
            }
        }
        return reached;
    }

    /// <summary>The first device that lacks a charge, or else the torpedo.</summary>
    static string DeviceToCharge(Turn turn)
    {
        for (int i = 0; i < Devices.Length; i++)
        {
            if (turn.Missing[i] > 0)
            {
                return Devices[i];
            }
        }
        return "TORPEDO";
    }

    /// <summary>Start in the largest body of water: some maps have lakes.</summary>
    int Place()
    {
        var unexplored = (bool[])water.Clone();
        var largest = new List<int>();
        for (int start = 0; start < CellCount; start++)
        {
            if (!unexplored[start])
            {
                continue;
            }
            List<int> lake = Reach(start, unexplored, CellCount);
            if (lake.Count > largest.Count)
            {
                largest = lake;
            }
            foreach (int cell in lake)
            {
                unexplored[cell] = false;
            }
        }
        return largest[0];
    }

    /// <summary>Returns the line of a turn's orders.</summary>
    string Play(Turn turn)
    {
        trail.Add(turn.At);
        Observe(turn);
        List<string> orders = Attack(turn);
        orders.Add(Sail(turn));
        return string.Join("|", orders);
    }

    /// <summary>YOUR STRATEGY: work out from turn.EnemyOrders where the enemy can be.</summary>
    void Observe(Turn turn)
    {
    }

    /// <summary>YOUR STRATEGY: when turn.Missing[0] is 0, you can return a list with "TORPEDO x y".</summary>
    List<string> Attack(Turn turn)
    {
        return new List<string>();
    }

    /// <summary>Move where there is most room, along walls, and charge the first device that needs it.</summary>
    string Sail(Turn turn)
    {
        var free = (bool[])water.Clone();
        foreach (int cell in trail)
        {
            free[cell] = false;
        }
        char best = ' ';
        double bestScore = 0;
        foreach (char direction in Directions)
        {
            int cell = Step(turn.At, direction);
            if (!free[cell])
            {
                continue;
            }
            int room = Reach(cell, free, CellCount).Count;
            int freeNearby = Reach(cell, free, 1).Count;
            double score = RoomWeight * room - WallWeight * freeNearby;
            if (best == ' ' || score > bestScore)
            {
                best = direction;
                bestScore = score;
            }
        }
        if (best == ' ')
        {
            trail.Clear();
            return "SURFACE";
        }
        return "MOVE " + best + " " + DeviceToCharge(turn);
    }

    /// <summary>Reads the seat and the map.</summary>
    static Player ReadBot()
    {
        var bot = new Player();
        string[] widthHeightSeat = Console.ReadLine().Split(' ');
        bot.Seat = int.Parse(widthHeightSeat[2]);
        for (int y = 0; y < Size; y++)
        {
            string row = Console.ReadLine();
            for (int x = 0; x < Size; x++)
            {
                bot.water[y * Size + x] = row[x] == '.';
            }
        }
        return bot;
    }

    /// <summary>Returns null when the input ends.</summary>
    static Turn ReadTurn()
    {
        string status = Console.ReadLine();
        if (status == null)
        {
            return null;
        }
        string[] numbers = status.Split(' ');
        int x = int.Parse(numbers[0]);
        int y = int.Parse(numbers[1]);
        var turn = new Turn();
        turn.At = y * Size + x;
        turn.Life = int.Parse(numbers[2]);
        turn.EnemyLife = int.Parse(numbers[3]);
        for (int i = 0; i < Devices.Length; i++)
        {
            turn.Missing[i] = int.Parse(numbers[4 + i]);
        }
        turn.Sonar = Console.ReadLine();
        string enemyLine = Console.ReadLine();
        if (enemyLine != "NA")
        {
            foreach (string order in enemyLine.Split('|'))
            {
                turn.EnemyOrders.Add(order.Split(' '));
            }
        }
        return turn;
    }

    static void Main()
    {
        Player bot = ReadBot();
        int start = bot.Place();
        Console.WriteLine(start % Size + " " + start / Size);
        while (true)
        {
            Turn turn = ReadTurn();
            if (turn == null)
            {
                return;
            }
            Console.WriteLine(bot.Play(turn));
        }
    }
}
