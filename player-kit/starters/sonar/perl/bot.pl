# A starter bot for Sonar. Put your strategy in choose. Print to STDERR to debug.
#
# A cell is its name, such as "f15".
use strict;
use warnings;
use feature 'say';

# With fewer cells to aim at, the bot fires at random. `referee tune` can set it.
use constant MIN_TARGETS => $ENV{MIN_TARGETS} // 1;

my @HEADINGS = qw(E NE NW W SW SE);
my %STEPS    = (E => [0, 1], NE => [1, 0], NW => [1, -1], W => [0, -1], SW => [-1, 0], SE => [-1, 1]);

# The size is the number of rows. Each has twice as many cells.
my ($size, $players, $seat, $hide_hits);

# YOUR STRATEGY: return the cells to fire at, or none to fire at random.
# Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
sub choose {
    my ($turn) = @_;
    my $latest = $turn->{reports}[-1] // return ();
    my @candidates;
    for my $damaged (@{ $latest->{damaged} }) {
        # The segment behind a damaged one will be on the same cell, and the one ahead of it two steps away.
        push @candidates, $damaged, map { step(step($damaged, $_), $_) } @HEADINGS;
    }
    my %own;
    for my $sub (@{ $turn->{subs} }) {
        $own{ step($_, $sub->{heading}) } = 1 for @{ $sub->{cells} };
    }
    my @safe = grep { !$own{$_} } @candidates;
    return () if @safe < MIN_TARGETS;
    # There may be more cells than shots, so each turn starts at another one.
    my $count = @safe < $turn->{shots} ? @safe : $turn->{shots};
    return map { $safe[($turn->{number} + $_) % @safe] } 0 .. $count - 1;
}

# Go one step, across the edges too.
sub step {
    my ($cell, $heading) = @_;
    my ($row_step, $column_step) = @{ $STEPS{$heading} };
    my $row    = ord($cell) - ord('a') + $row_step;
    my $column = substr($cell, 1) + $column_step;
    # The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
    my $crossings = $row < 0 ? -1 : int($row / $size);
    $row    -= $crossings * $size;
    $column += $crossings * $size / 2;
    my $first_column = 1 + int(($size - 1 - $row) / 2);
    my $width        = 2 * $size;
    return chr(ord('a') + $row) . ($first_column + ($column - $first_column) % $width);
}

# Read a line's words. The bot ends when its input does.
sub read_words {
    my $line = <STDIN> // exit;
    return split ' ', $line;
}

sub parse_shot {
    my ($text) = @_;
    my ($cell, $result) = split /=/, $text;
    return {
        at     => $cell,
        result => $result,    # HIT, SUNK, or the distance to the nearest submarine
    };
}

sub read_sub {
    my ($heading, $cells) = read_words();
    my @names = split /,/, $cells;
    return {
        heading => $heading,
        cells   => [map { s/\*//r } @names],    # the bow first
        damaged => [map { /\*/ ? 1 : 0 } @names],
    };
}

# Read what everyone saw of one turn.
sub read_report {
    my ($turn, $shooter, $shots, $damaged) = read_words();    # then comes AIMED or RANDOM
    return {
        turn    => $turn,
        seat    => $shooter,
        shots   => [$shots eq 'OUT' ? () : map { parse_shot($_) } split /,/, $shots],
        damaged => [$damaged eq 'NA' ? () : split /,/, $damaged],    # the enemies' damaged segments after that turn
    };
}

sub read_turn {
    my ($number, $shots, $sub_count, $report_count) = read_words();
    my @subs    = map { read_sub() } 1 .. $sub_count;
    my @reports = map { read_report() } 1 .. $report_count;
    return {
        number  => $number,
        shots   => $shots,       # the most that you may fire
        subs    => \@subs,       # your own, before this turn's step
        reports => \@reports,    # one for each turn from your last on
    };
}

$| = 1;    # send each line at once
($size, $players, $seat, $hide_hits) = read_words();
while (1) {
    my @targets = choose(read_turn());
    say @targets ? join(',', @targets) : 'random';
}
