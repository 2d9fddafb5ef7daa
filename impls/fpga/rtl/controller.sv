// Takes commands and steps through the phases of Algorithms 4 and 5.
//
// Outside the transforms, a phase issues N words into a pipeline that never stalls, and ends when
// the last has retired to a memory or the output port. At most 2^LogWindow are in flight, which is
// what the output queue holds; that is how back-pressure reaches the input.
module controller
  import bd_pkg::*;
#(
    parameter int LogN      = 16,
    parameter int LogWindow = 5
) (
    input  logic            clk_i,
    input  logic            rst_ni,

    input  logic            cmd_valid_i,
    output logic            cmd_ready_o,
    input  logic [     1:0] cmd_op_i,
    input  logic [     5:0] cmd_shift_i,
    input  logic            in_valid_i,
    output logic            in_ready_o,
    input  logic            in_last_i,

    output logic            seed_noise_o,
    input  logic            noise_valid_i,
    output logic            seed_pk1_o,
    input  logic            pk1_valid_i,
    output logic            pk1_ready_o,

    output phase_e          phase_o,
    output logic [     5:0] shift_o,
    output logic            issue_o,
    output logic [LogN-1:0] issue_index_o,
    input  logic            retire_i,
    output logic [LogN-1:0] retire_index_o,
    input  logic            transform_done_i,
    input  logic            out_of_range_i,
    output error_t          error_o
);
  logic seeded_q, all_issued_q, command, refused, room, phase_done;
  logic [LogWindow:0] in_flight_q;
  phase_e next_phase;

  assign cmd_ready_o = phase_o == Idle;
  assign command = cmd_valid_i && cmd_ready_o;
  assign refused = cmd_op_i != OpSeed && (cmd_shift_i > 58
      || !(cmd_op_i == OpDecrypt || (cmd_op_i == OpEncrypt && seeded_q)));
  assign seed_noise_o = command && cmd_op_i == OpSeed;
  assign seed_pk1_o = command && cmd_op_i == OpEncrypt;

  assign room = !all_issued_q && !in_flight_q[LogWindow];
  assign pk1_ready_o = room && phase_o == EmitC1;
  assign issue_o = (in_valid_i && in_ready_o) || (pk1_valid_i && pk1_ready_o)
      || (room && phase_o == EmitMessage);
  assign phase_done = transform_done_i || (retire_i && &retire_index_o);

  always_comb begin
    case (phase_o)
      LoadMessage:                     in_ready_o = room && noise_valid_i;
      EmitC0, LoadKey, LoadC0, LoadC1: in_ready_o = room;
      default:                         in_ready_o = 1'b0;
    endcase

    case (phase_o)
      LoadMessage: next_phase = Ntt;
      Ntt:         next_phase = EmitC0;
      EmitC0:      next_phase = EmitC1;
      LoadKey:     next_phase = LoadC0;
      LoadC0:      next_phase = LoadC1;
      LoadC1:      next_phase = Intt;
      Intt:        next_phase = EmitMessage;
      default:     next_phase = Idle;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      phase_o        <= Idle;
      seeded_q       <= 1'b0;
      all_issued_q   <= 1'b0;
      in_flight_q    <= '0;
      issue_index_o  <= '0;
      retire_index_o <= '0;
      error_o        <= '0;
    end else if (command) begin
      error_o <= {refused, 2'b00};
      shift_o <= cmd_shift_i;
      if (cmd_op_i == OpSeed) seeded_q <= 1'b1;
      else if (!refused) phase_o <= cmd_op_i == OpEncrypt ? LoadMessage : LoadKey;
    end else begin
      in_flight_q <= in_flight_q + (LogWindow + 1)'(issue_o) - (LogWindow + 1)'(retire_i);
      if (issue_o) begin
        issue_index_o <= issue_index_o + 1'b1;
        all_issued_q  <= &issue_index_o;
      end
      if (retire_i) retire_index_o <= retire_index_o + 1'b1;
      if (phase_done) begin
        phase_o      <= next_phase;
        all_issued_q <= 1'b0;
      end
      if (in_valid_i && in_ready_o && in_last_i != &issue_index_o) error_o.framing <= 1'b1;
      if (out_of_range_i) error_o.range <= 1'b1;
    end
  end
endmodule
