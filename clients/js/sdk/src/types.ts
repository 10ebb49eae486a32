// The API's requests and answers. `make generate` writes this file: do not edit it.

export interface components {
    schemas: {
        Alternative: {
            task_type: string;
            confidence: number;
        };
        ApprovalRequired: {
            /** @constant */
            status: "approval_required";
            approval_id: string;
            /** @enum {string} */
            reason: "over_threshold" | "over_budget";
            amount: components["schemas"]["Money"];
            expires_at: string;
            message: string;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        /** @description `agent` is the agent's name, `tool` the tool's id, and `items` the number of inputs. */
        ApprovalView: {
            approval_id: string;
            /** @enum {string} */
            status: "pending" | "approved" | "rejected" | "expired" | "used";
            /** @enum {string} */
            reason: "over_threshold" | "over_budget";
            agent: string;
            agent_id: string;
            tool: string;
            items: number;
            amount: components["schemas"]["Money"];
            requested_at: string;
            expires_at: string;
            decided_at: string | null;
            decision_note: string | null;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        Balance: {
            org_balance: components["schemas"]["OrgBalance"];
            agent_spent_month: components["schemas"]["Money"];
            agent_budget: components["schemas"]["Money"];
            agent_budget_left: components["schemas"]["Money"];
            policy: components["schemas"]["PolicyView"];
            today: components["schemas"]["Today"];
        };
        /** @description `errors` are provider errors and timeouts. */
        BenchmarkView: {
            ran_at: string;
            cases: number;
            correct: number;
            passed: number;
            errors: number;
            p50_latency_ms: number;
        };
        /** @description `receipt_id` and `item_index` are what a dispute names. A test key has no receipts. */
        CellSource: {
            tool_id: string;
            receipt_id: string | null;
            item_index: number | null;
        };
        Completed: {
            /** @constant */
            test_mode?: true;
            receipt_id?: string;
            hash_salt?: string;
            tool_id: string;
            substituted_for?: string;
            task_type: string;
            check_version: string;
            /** @constant */
            pricing_mode?: "per_call";
            charged: components["schemas"]["Money"];
            refunded?: components["schemas"]["Money"];
            /** @constant */
            replayed?: true;
            note?: string;
            /** @constant */
            status: "completed";
            would_have_charged?: components["schemas"]["Money"];
            summary: components["schemas"]["Summary"];
            items: components["schemas"]["ItemAnswer"][];
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        /** @description One input that passed, wholly or in part. Only a replay past keep_days lacks `result`. */
        Delivered: {
            /** @constant */
            test_mode?: true;
            receipt_id?: string;
            hash_salt?: string;
            tool_id: string;
            substituted_for?: string;
            task_type: string;
            check_version: string;
            /** @constant */
            pricing_mode?: "per_call";
            charged: components["schemas"]["Money"];
            refunded?: components["schemas"]["Money"];
            /** @constant */
            replayed?: true;
            note?: string;
            message?: string;
            fallback_note?: string;
            skipped?: components["schemas"]["Skip"][];
            result?: {
                [key: string]: unknown;
            };
            reason?: string;
            reused_from?: string;
            served_by?: string;
            attempts?: components["schemas"]["Try"][];
            would_have_charged?: components["schemas"]["Money"];
            /** @enum {string} */
            status: "passed" | "partial";
            execution_id?: string;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        DisputeRefund: {
            dispute_id: string;
            item_index: number;
            execution_id: string;
            refunded: components["schemas"]["Money"];
            refunded_at: string;
        };
        DisputeView: {
            dispute_id: string;
            /** @enum {string} */
            status: "open" | "upheld" | "rejected";
            receipt_id: string;
            item_index: number;
            execution_id: string;
            tool_id: string;
            /** @enum {string} */
            reason: "wrong_result" | "bounced" | "outdated" | "other";
            evidence: string | null;
            charged: components["schemas"]["Money"];
            refunded: components["schemas"]["Money"];
            opened_at: string;
            decide_by: string;
            decided_at: string | null;
            decision_note: string | null;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        /** @description `items` is the page that was asked for. `next_offset` is there if more follow. */
        EndedJob: {
            job_id: string;
            agent_id: string;
            progress: components["schemas"]["Progress"];
            max_charge: components["schemas"]["Money"];
            created_at: string;
            started_at: string | null;
            finished_at: string | null;
            waiting?: components["schemas"]["Waiting"];
            /** @constant */
            test_mode?: true;
            receipt_id?: string;
            hash_salt?: string;
            tool_id: string;
            substituted_for?: string;
            task_type: string;
            check_version: string;
            /** @constant */
            pricing_mode?: "per_call";
            charged: components["schemas"]["Money"];
            refunded?: components["schemas"]["Money"];
            /** @constant */
            replayed?: true;
            note?: string;
            /** @enum {string} */
            status: "done" | "failed" | "expired";
            summary: components["schemas"]["Summary"];
            items: components["schemas"]["ItemAnswer"][];
            next_offset?: number;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        ErrorDetail: {
            code: string;
            message: string;
            doc_url: string;
            retryable: boolean;
            retry_after_seconds?: number;
            job_id?: string;
        };
        /** @description The body of every refusal. */
        ErrorEnvelope: {
            /** @constant */
            status?: "declined";
            error: components["schemas"]["ErrorDetail"];
        };
        ExecuteRequest: {
            /**
             * @description The tool to run, from `recommend`.
             * @default null
             */
            tool_id?: string | null;
            /**
             * @description In place of `tool_id`: the best-ranked tool within the cap runs.
             * @default null
             */
            task_type?: string | null;
            /**
             * @description One input. Send this or `inputs`.
             * @default null
             */
            input?: {
                [key: string]: unknown;
            } | null;
            /**
             * @description A batch of inputs for one tool. More than 25 run as a job.
             * @default null
             */
            inputs?: unknown[] | null;
            /**
             * @description The most that the whole request may cost, in credits.
             * @default null
             */
            max_price?: number | null;
            /**
             * @description A repeat with the same key gets the first answer, and is not charged.
             * @default null
             */
            idempotency_key?: string | null;
            /**
             * @description From an `approval_required` answer, once an owner has approved it.
             * @default null
             */
            approval_id?: string | null;
            /**
             * @description Try the next-best tool when an item fails.
             * @default false
             */
            fallback?: boolean;
            /**
             * @description With `fallback`: how many tools an item may try. The default is 2.
             * @default null
             */
            max_tools?: number | null;
            /**
             * @description Answer with a quote, and buy nothing.
             * @default false
             */
            dry_run?: boolean;
            /**
             * @description Deliver free what the org has bought within its keep_days.
             * @default null
             */
            reuse?: boolean | null;
            /**
             * @description A bad input fails alone, free, and the rest of the batch runs.
             * @default false
             */
            skip_invalid?: boolean;
            /**
             * @description Run as a job whatever the size.
             * @default false
             */
            as_job?: boolean;
            /**
             * @description Your own tag, which reports group spend by.
             * @default null
             */
            label?: string | null;
        };
        /** @description One input that failed, for `reason`. It is free, and its result is withheld. */
        Failed: {
            /** @constant */
            test_mode?: true;
            receipt_id?: string;
            hash_salt?: string;
            tool_id: string;
            substituted_for?: string;
            task_type: string;
            check_version: string;
            /** @constant */
            pricing_mode?: "per_call";
            charged: components["schemas"]["Money"];
            refunded?: components["schemas"]["Money"];
            /** @constant */
            replayed?: true;
            note?: string;
            message?: string;
            fallback_note?: string;
            skipped?: components["schemas"]["Skip"][];
            result?: {
                [key: string]: unknown;
            };
            reason?: string;
            reused_from?: string;
            served_by?: string;
            attempts?: components["schemas"]["Try"][];
            would_have_charged?: components["schemas"]["Money"];
            /** @constant */
            status: "failed";
            execution_id?: string;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        /** @description One input of a batch. With a test key, `would_have_charged` stands in for `charged`. */
        ItemAnswer: {
            message?: string;
            fallback_note?: string;
            skipped?: components["schemas"]["Skip"][];
            result?: {
                [key: string]: unknown;
            };
            reason?: string;
            reused_from?: string;
            served_by?: string;
            attempts?: components["schemas"]["Try"][];
            would_have_charged?: components["schemas"]["Money"];
            index: number;
            /** @enum {string} */
            status: "passed" | "partial" | "failed";
            charged?: components["schemas"]["Money"];
        };
        JobHeadline: {
            job_id: string;
            agent_id: string;
            progress: components["schemas"]["Progress"];
            max_charge: components["schemas"]["Money"];
            created_at: string;
            started_at: string | null;
            finished_at: string | null;
            waiting?: components["schemas"]["Waiting"];
            /** @enum {string} */
            status: "queued" | "running" | "done" | "failed" | "expired";
            tool_id: string;
            items: number;
            charged: components["schemas"]["Money"];
            receipt_id?: string;
        };
        JobList: {
            jobs: components["schemas"]["JobHeadline"][];
            next_cursor: string | null;
        };
        MappedFromTask: {
            from: string;
            confidence: number;
            alternatives: components["schemas"]["Alternative"][];
        };
        /** @description An amount in credits, and the same in US dollars. One credit is $0.001. */
        Money: {
            credits: string;
            usd: string;
        };
        NewDispute: {
            receipt_id: string;
            /**
             * @description The index of the input in its batch.
             * @default 0
             */
            item_index?: number;
            /** @description `wrong_result`, `bounced`, `outdated` or `other`. Any other text is evidence. */
            reason: string;
            /**
             * @description What shows that the result is wrong.
             * @default null
             */
            evidence?: string | null;
        };
        OpenJob: {
            job_id: string;
            agent_id: string;
            progress: components["schemas"]["Progress"];
            max_charge: components["schemas"]["Money"];
            created_at: string;
            started_at: string | null;
            finished_at: string | null;
            waiting?: components["schemas"]["Waiting"];
            /** @enum {string} */
            status: "queued" | "running";
            tool_id: string;
            task_type: string;
            hash_salt?: string;
            items: number;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        /** @description A tool at the caller's price. What is measured is null until the tool has been. */
        Option: {
            tool_id: string;
            name: string;
            provider: string;
            score: number | null;
            score_week: string | null;
            score_inputs: components["schemas"]["ScoreInputs"] | null;
            sample_size: number;
            price_per_success: components["schemas"]["Money"];
            success_rate: number | null;
            p50_latency_ms: number | null;
            pass_rule: string;
            purchasable: boolean;
            regions: string[];
            /** @constant */
            paused?: true;
            /** @constant */
            pricing_mode?: "per_call";
        };
        /** @description `total` is what can be spent now. `held` stands beside it. */
        OrgBalance: {
            paid: components["schemas"]["Money"];
            trial: components["schemas"]["Money"];
            total: components["schemas"]["Money"];
            held: components["schemas"]["Money"];
        };
        People: {
            /** @description Whom to find at each company, such as `head of sales`. */
            role: string;
            /**
             * @description How many people at each company.
             * @default 3
             */
            n?: number;
        };
        PolicyView: {
            allowed_task_types: string[] | "any";
            allowed_tools: string[] | "any";
            daily_budget: components["schemas"]["Money"] | "unlimited";
            daily_items: number | "unlimited";
            expires_at: string;
        };
        Progress: {
            settled: number;
            total: number;
        };
        PublicKey: {
            /** @constant */
            kty: "OKP";
            /** @constant */
            crv: "Ed25519";
            /** @constant */
            alg: "EdDSA";
            /** @constant */
            use: "sig";
            kid: string;
            x: string;
        };
        PublicKeys: {
            keys: components["schemas"]["PublicKey"][];
        };
        Queued: {
            /** @constant */
            status: "queued";
            job_id: string;
            hash_salt?: string;
            items: number;
            max_charge: components["schemas"]["Money"];
            poll: string;
            message: string;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        Quote: {
            /** @constant */
            status: "quote";
            /** @constant */
            test_mode?: true;
            tool_id: string;
            task_type: string;
            items: number;
            max_charge: components["schemas"]["Money"];
            approval_required: boolean;
            /** @enum {string} */
            approval_reason?: "over_threshold" | "over_budget";
            /** @constant */
            replayed?: true;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        /** @description `tools` are in the order that they are tried. `max_items` counts the look-ups to buy. */
        QuotedStep: {
            task_type: string;
            tools: string[];
            max_items: number;
            max_charge: components["schemas"]["Money"];
            expected_charge: components["schemas"]["Money"];
        };
        /** @description One page of a receipt has `page_note`, and `next_offset` if more items follow. */
        Receipt: {
            receipt_id: string;
            created_at: string;
            tool_id: string;
            substituted_for?: string;
            task_type: string;
            job_id: string | null;
            idempotency_key: string | null;
            /** @constant */
            salted?: true;
            request_hash: string;
            check_version: string;
            charged: components["schemas"]["Money"];
            refunded: components["schemas"]["Money"];
            summary: components["schemas"]["Summary"];
            items: components["schemas"]["ReceiptItem"][];
            signature: components["schemas"]["Signature"];
            dispute_refunds: components["schemas"]["DisputeRefund"][];
            page_note?: string;
            next_offset?: number;
        };
        /** @description `outcome` says how much of what was held was charged: all, some or none. */
        ReceiptHeadline: {
            receipt_id: string;
            created_at: string;
            agent_id: string;
            tool_id: string;
            /** @enum {string} */
            outcome: "captured" | "partial" | "released";
            items: number;
            charged: components["schemas"]["Money"];
            refunded: components["schemas"]["Money"];
            label?: string;
        };
        /** @description One attempt. An input that fell back has several, with the same `index`. */
        ReceiptItem: {
            index: number;
            execution_id: string;
            tool_id: string;
            provider: string;
            /** @enum {string} */
            outcome: "captured" | "partial" | "released";
            reason?: string;
            reused_from?: string;
            own_key?: boolean;
            price: components["schemas"]["Money"];
            charged: components["schemas"]["Money"];
            refunded: components["schemas"]["Money"];
            /** @enum {string} */
            pricing_mode: "per_success" | "per_call";
            input_hash: string;
            result_hash: string | null;
            check_version: string;
            settled_at: string;
        };
        ReceiptList: {
            receipts: components["schemas"]["ReceiptHeadline"][];
            next_cursor: string | null;
        };
        RecommendRequest: {
            /**
             * @description The task type. Send this or `task`.
             * @default null
             */
            task_type?: string | null;
            /**
             * @description In place of `task_type`: what you want done, in plain language.
             * @default null
             */
            task?: string | null;
            /**
             * @description An ISO country code, such as US, for scores measured there. Or GLOBAL.
             * @default GLOBAL
             */
            region?: string;
            /**
             * @description What to order the options by.
             * @default score
             * @enum {string}
             */
            sort?: "score" | "price" | "latency";
            /**
             * @description Leave out tools that cost more than this an item, in credits.
             * @default null
             */
            max_price?: number | null;
        };
        Recommendation: {
            task_type: string;
            region: string;
            /** @enum {string} */
            sort: "score" | "price" | "latency";
            test_mode: boolean;
            formula_version: string;
            ranking: string;
            options: components["schemas"]["Option"][];
            mapped_from_task?: components["schemas"]["MappedFromTask"];
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        Saving: {
            /** @enum {string} */
            economy: "filled" | "shared" | "reuse" | "misses" | "catch_all" | "waterfall" | "patterns" | "conditions";
            description: string;
            lookups: number;
            saved: components["schemas"]["Money"];
        };
        /** @description Accuracy, success, passes that stood, reliability, latency and disputes, from 0 to 1. */
        ScoreInputs: {
            A: number;
            S: number;
            P: number;
            R: number;
            L: number;
            D: number;
        };
        ScoreList: {
            scores: components["schemas"]["ScoreView"][];
            license: string;
        };
        /** @description A tool's score in one region and week. */
        ScoreView: {
            tool_id: string;
            task_type: string;
            region: string;
            score: number;
            score_week: string;
            score_inputs: components["schemas"]["ScoreInputs"];
            sample_size: number;
            success_rate: number;
            p50_latency_ms: number;
            formula_version: string;
        };
        /** @description A new sheet is `queued`. A repeat of its request gets its status of the moment. */
        SheetAccepted: {
            /** @constant */
            test_mode?: true;
            row_count: number;
            max_charge: components["schemas"]["Money"];
            expected_charge: components["schemas"]["Money"];
            steps: components["schemas"]["QuotedStep"][];
            columns: {
                [key: string]: string;
            };
            notes: string[];
            /** @enum {string} */
            status: "queued" | "running" | "waiting" | "done" | "cancelled";
            sheet_id: string;
            poll: string;
            /** @constant */
            replayed?: true;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        SheetApprovalRequired: {
            /** @constant */
            test_mode?: true;
            row_count: number;
            max_charge: components["schemas"]["Money"];
            expected_charge: components["schemas"]["Money"];
            steps: components["schemas"]["QuotedStep"][];
            columns: {
                [key: string]: string;
            };
            notes: string[];
            /** @constant */
            status: "approval_required";
            approval_id: string;
            /** @enum {string} */
            reason: "over_threshold" | "over_budget";
            amount: components["schemas"]["Money"];
            expires_at: string;
            message: string;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        SheetFile: {
            /** @description Its ending, `.csv` or `.xlsx`, says how it is read. */
            name: string;
            /** @description At most 25 MiB, before it is encoded. */
            content_base64: string;
            /**
             * @description The worksheet, where several hold leads.
             * @default null
             */
            sheet?: string | null;
            /**
             * @description A CSV file's encoding, such as `cp1252`.
             * @default utf-8
             */
            encoding?: string;
        };
        /** @description With a test key `charged` is 0, and `would_have_charged` is what a live one would pay. */
        SheetHeadline: {
            sheet_id: string;
            agent_id: string;
            /** @enum {string} */
            status: "queued" | "running" | "waiting" | "done" | "cancelled";
            waiting_for: ("credits" | "budget" | "quota" | "tools") | null;
            message: string | null;
            name: string | null;
            label: string | null;
            progress: components["schemas"]["SheetProgress"];
            charged: components["schemas"]["Money"];
            max_charge: components["schemas"]["Money"];
            expected_charge: components["schemas"]["Money"];
            /** @constant */
            test_mode?: true;
            would_have_charged?: components["schemas"]["Money"];
            created_at: string;
            started_at: string | null;
            finished_at: string | null;
        };
        SheetList: {
            sheets: components["schemas"]["SheetHeadline"][];
            next_cursor: string | null;
        };
        /** @description These count input rows. `settled` is all that are no longer pending. */
        SheetProgress: {
            settled: number;
            total: number;
            complete: number;
            incomplete: number;
            filtered: number;
        };
        SheetQuote: {
            /** @constant */
            test_mode?: true;
            row_count: number;
            max_charge: components["schemas"]["Money"];
            expected_charge: components["schemas"]["Money"];
            steps: components["schemas"]["QuotedStep"][];
            columns: {
                [key: string]: string;
            };
            notes: string[];
            /** @constant */
            status: "quote";
            approval_required: boolean;
            /** @enum {string} */
            approval_reason?: "over_threshold" | "over_budget";
            /** @constant */
            replayed?: true;
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        SheetRequest: {
            /**
             * @description Objects from header to cell. Send this or `file`.
             * @default null
             */
            rows?: {
                [key: string]: unknown;
            }[] | null;
            /**
             * @description A CSV or XLSX file.
             * @default null
             */
            file?: components["schemas"]["SheetFile"] | null;
            /**
             * @description By field, its column's header. An empty one says that it has none.
             * @default null
             */
            columns?: {
                [key: string]: string;
            } | null;
            /**
             * @description What each row should end up with. What that needs is bought too.
             * @default null
             */
            want?: ("domain" | "company" | "person" | "email" | "phone")[] | null;
            /**
             * @description In place of `want`: this one task on every row.
             * @default null
             */
            task_type?: string | null;
            /**
             * @description With `task_type`: the tool to use.
             * @default null
             */
            tool_id?: string | null;
            /**
             * @description How many tools one look-up may try.
             * @default null
             */
            max_tools?: number | null;
            /**
             * @description Each company's row becomes a row for each person found.
             * @default null
             */
            people?: components["schemas"]["People"] | null;
            /**
             * @description Conditions that must all hold, such as `employee_count >= 50`.
             * @default null
             */
            where?: string[] | null;
            /**
             * @description Only the first rows: a pilot, which the full run then reuses.
             * @default null
             */
            limit?: number | null;
            /**
             * @description A hard cap, in credits.
             * @default null
             */
            max_spend?: number | null;
            /**
             * @description Find another address where the row's own is invalid.
             * @default false
             */
            replace_invalid?: boolean;
            /**
             * @description Take an address at a catch-all domain, at half the price.
             * @default false
             */
            accept_catch_all?: boolean;
            /**
             * @description Ask again where a tool missed in the last 30 days.
             * @default false
             */
            retry_misses?: boolean;
            /**
             * @description A name for the sheet, kept for reports.
             * @default null
             */
            label?: string | null;
            /**
             * @description Answer with a quote, and buy nothing.
             * @default false
             */
            dry_run?: boolean;
            /**
             * @description A repeat with the same key gets the first sheet, and is not charged.
             * @default null
             */
            idempotency_key?: string | null;
            /**
             * @description From an `approval_required` answer, once an owner has approved it.
             * @default null
             */
            approval_id?: string | null;
        };
        /**
         * @description Rows made by `people` share an `index`, and a `row_number`, which is the input file's.
         *
         *     `outcome` and `reason_code` are there for a sheet of one task.
         */
        SheetRow: {
            index: number;
            row_number: number;
            /** @enum {string} */
            status: "complete" | "incomplete" | "filtered" | "pending";
            reason: string | null;
            charged: components["schemas"]["Money"];
            values: {
                [key: string]: unknown;
            };
            sources: {
                [key: string]: components["schemas"]["CellSource"];
            };
            /** @enum {string} */
            outcome?: "passed" | "partial" | "failed";
            reason_code?: string;
        };
        SheetRows: {
            rows: components["schemas"]["SheetRow"][];
            next_cursor: string | null;
        };
        /** @description `passed`, `partial` and `failed` count calls to tools, and `reused` rows served free. */
        SheetStep: {
            task_type: string;
            tools: string[];
            max_items: number;
            max_charge: components["schemas"]["Money"];
            expected_charge: components["schemas"]["Money"];
            passed: number;
            partial: number;
            failed: number;
            reused: number;
            charged: components["schemas"]["Money"];
        };
        SheetView: {
            sheet_id: string;
            agent_id: string;
            /** @enum {string} */
            status: "queued" | "running" | "waiting" | "done" | "cancelled";
            waiting_for: ("credits" | "budget" | "quota" | "tools") | null;
            message: string | null;
            name: string | null;
            label: string | null;
            progress: components["schemas"]["SheetProgress"];
            charged: components["schemas"]["Money"];
            max_charge: components["schemas"]["Money"];
            expected_charge: components["schemas"]["Money"];
            /** @constant */
            test_mode?: true;
            would_have_charged?: components["schemas"]["Money"];
            created_at: string;
            started_at: string | null;
            finished_at: string | null;
            steps: components["schemas"]["SheetStep"][];
            savings: components["schemas"]["Saving"][];
            columns: {
                [key: string]: string;
            };
            notes: string[];
            /** @description The request's unknown fields, which had no effect. */
            ignored_fields?: string[];
        };
        /** @description Over the receipt's RFC 8785 form, without `signature` and `dispute_refunds`. */
        Signature: {
            /** @constant */
            alg: "Ed25519";
            key_id: string;
            value: string;
        };
        /** @description A tool that a waterfall passed over, and why. */
        Skip: {
            tool_id: string;
            reason: string;
        };
        /** @description Counts inputs, each by its last attempt. */
        Summary: {
            items: number;
            passed: number;
            partial: number;
            failed: number;
        };
        TaskTypeList: {
            task_types: components["schemas"]["TaskTypeView"][];
            license: string;
        };
        /** @description `input` and `output` are JSON Schemas, and `example` is an input. */
        TaskTypeView: {
            task_type: string;
            description: string;
            pass_rule: string;
            passes_if: string;
            input: {
                [key: string]: unknown;
            };
            output: {
                [key: string]: unknown;
            };
            example: {
                [key: string]: unknown;
            };
        };
        /** @description The agent's UTC day. What is left is there only where it has that daily limit. */
        Today: {
            spent: components["schemas"]["Money"];
            items: number;
            budget_left?: components["schemas"]["Money"];
            items_left?: number;
            ends_at: string;
        };
        /** @description `scores` has each region's current score, and `score_history` a year's, newest first. */
        ToolAnswer: {
            tool: components["schemas"]["ToolDetail"];
            scores: components["schemas"]["ScoreView"][];
            score_history: components["schemas"]["ScoreView"][];
            latest_benchmark: components["schemas"]["BenchmarkView"] | null;
            license: string;
        };
        /** @description `input` and `output` are JSON Schemas. `unavailable_reason` is null if `purchasable`. */
        ToolDetail: {
            tool_id: string;
            name: string;
            provider: string;
            score: number | null;
            score_week: string | null;
            score_inputs: components["schemas"]["ScoreInputs"] | null;
            sample_size: number;
            price_per_success: components["schemas"]["Money"];
            success_rate: number | null;
            p50_latency_ms: number | null;
            pass_rule: string;
            purchasable: boolean;
            regions: string[];
            /** @constant */
            paused?: true;
            /** @constant */
            pricing_mode?: "per_call";
            task_type: string;
            prices_by_plan: {
                [key: string]: components["schemas"]["Money"];
            };
            passes_if: string;
            input: {
                [key: string]: unknown;
            };
            output: {
                [key: string]: unknown;
            };
            test_mode: boolean;
            live_calls_available: boolean;
            unavailable_reason: string | null;
        };
        /** @description By task type, and best-ranked first within each. */
        ToolList: {
            tools: components["schemas"]["ToolSummary"][];
            test_mode: boolean;
            /** @enum {string} */
            plan: "payg" | "pro" | "max";
            license: string;
        };
        ToolSummary: {
            tool_id: string;
            name: string;
            provider: string;
            score: number | null;
            score_week: string | null;
            score_inputs: components["schemas"]["ScoreInputs"] | null;
            sample_size: number;
            price_per_success: components["schemas"]["Money"];
            success_rate: number | null;
            p50_latency_ms: number | null;
            pass_rule: string;
            purchasable: boolean;
            regions: string[];
            /** @constant */
            paused?: true;
            /** @constant */
            pricing_mode?: "per_call";
            task_type: string;
        };
        Try: {
            execution_id: string;
            tool_id: string;
            /** @enum {string} */
            status: "passed" | "partial" | "failed";
            reason?: string;
            charged: components["schemas"]["Money"];
        };
        /** @description Why a job is not being worked on. It keeps its hold, and goes on by itself. */
        Waiting: {
            /** @enum {string} */
            reason: "outage" | "rate_limit" | "bad_key" | "no_credit" | "verifier" | "tool_paused";
            message: string;
            not_before: string | null;
            expires_at: string;
        };
        ExecuteAnswer: components["schemas"]["Delivered"] | components["schemas"]["Failed"] | components["schemas"]["Completed"] | components["schemas"]["Queued"] | components["schemas"]["ApprovalRequired"] | components["schemas"]["Quote"];
        Job: components["schemas"]["OpenJob"] | components["schemas"]["EndedJob"];
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Alternative = components['schemas']['Alternative'];
export type ApprovalRequired = components['schemas']['ApprovalRequired'];
export type ApprovalView = components['schemas']['ApprovalView'];
export type Balance = components['schemas']['Balance'];
export type BenchmarkView = components['schemas']['BenchmarkView'];
export type CellSource = components['schemas']['CellSource'];
export type Completed = components['schemas']['Completed'];
export type Delivered = components['schemas']['Delivered'];
export type DisputeRefund = components['schemas']['DisputeRefund'];
export type DisputeView = components['schemas']['DisputeView'];
export type EndedJob = components['schemas']['EndedJob'];
export type ErrorDetail = components['schemas']['ErrorDetail'];
export type ErrorEnvelope = components['schemas']['ErrorEnvelope'];
export type ExecuteRequest = components['schemas']['ExecuteRequest'];
export type Failed = components['schemas']['Failed'];
export type ItemAnswer = components['schemas']['ItemAnswer'];
export type JobHeadline = components['schemas']['JobHeadline'];
export type JobList = components['schemas']['JobList'];
export type MappedFromTask = components['schemas']['MappedFromTask'];
export type Money = components['schemas']['Money'];
export type NewDispute = components['schemas']['NewDispute'];
export type OpenJob = components['schemas']['OpenJob'];
export type Option = components['schemas']['Option'];
export type OrgBalance = components['schemas']['OrgBalance'];
export type People = components['schemas']['People'];
export type PolicyView = components['schemas']['PolicyView'];
export type Progress = components['schemas']['Progress'];
export type PublicKey = components['schemas']['PublicKey'];
export type PublicKeys = components['schemas']['PublicKeys'];
export type Queued = components['schemas']['Queued'];
export type Quote = components['schemas']['Quote'];
export type QuotedStep = components['schemas']['QuotedStep'];
export type Receipt = components['schemas']['Receipt'];
export type ReceiptHeadline = components['schemas']['ReceiptHeadline'];
export type ReceiptItem = components['schemas']['ReceiptItem'];
export type ReceiptList = components['schemas']['ReceiptList'];
export type RecommendRequest = components['schemas']['RecommendRequest'];
export type Recommendation = components['schemas']['Recommendation'];
export type Saving = components['schemas']['Saving'];
export type ScoreInputs = components['schemas']['ScoreInputs'];
export type ScoreList = components['schemas']['ScoreList'];
export type ScoreView = components['schemas']['ScoreView'];
export type SheetAccepted = components['schemas']['SheetAccepted'];
export type SheetApprovalRequired = components['schemas']['SheetApprovalRequired'];
export type SheetFile = components['schemas']['SheetFile'];
export type SheetHeadline = components['schemas']['SheetHeadline'];
export type SheetList = components['schemas']['SheetList'];
export type SheetProgress = components['schemas']['SheetProgress'];
export type SheetQuote = components['schemas']['SheetQuote'];
export type SheetRequest = components['schemas']['SheetRequest'];
export type SheetRow = components['schemas']['SheetRow'];
export type SheetRows = components['schemas']['SheetRows'];
export type SheetStep = components['schemas']['SheetStep'];
export type SheetView = components['schemas']['SheetView'];
export type Signature = components['schemas']['Signature'];
export type Skip = components['schemas']['Skip'];
export type Summary = components['schemas']['Summary'];
export type TaskTypeList = components['schemas']['TaskTypeList'];
export type TaskTypeView = components['schemas']['TaskTypeView'];
export type Today = components['schemas']['Today'];
export type ToolAnswer = components['schemas']['ToolAnswer'];
export type ToolDetail = components['schemas']['ToolDetail'];
export type ToolList = components['schemas']['ToolList'];
export type ToolSummary = components['schemas']['ToolSummary'];
export type Try = components['schemas']['Try'];
export type Waiting = components['schemas']['Waiting'];
export type ExecuteAnswer = components['schemas']['ExecuteAnswer'];
export type Job = components['schemas']['Job'];
